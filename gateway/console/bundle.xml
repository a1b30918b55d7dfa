<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by the pom. Unpacks the packages and esbuild, then bundles src; each step only if its inputs changed. -->
<project default="bundle">
  <property name="packages" location="target/packages"/>
  <property name="esbuild" location="target/esbuild/package/bin/esbuild"/>
  <property name="site" location="target/classes/dev/weir/console"/>

  <uptodate property="unpacked" targetfile="${esbuild}">
    <srcfiles dir="." includes="pom.xml bundle.xml"/>
  </uptodate>
  <uptodate property="bundled" targetfile="${site}/console.js">
    <srcfiles dir="." includes="pom.xml bundle.xml tsconfig.json src/**"/>
  </uptodate>

  <target name="unpack" unless="unpacked">
    <delete dir="${packages}"/>
    <!-- To one folder for each package, without its scope or version. tsconfig.json maps the scopes. -->
    <regexpmapper id="byPackage" from="resources/.*?([^/]+)/\d+\.\d+\.\d+/(.+)" to="\1/\2"/>
    <unzip dest="${packages}">
      <fileset dir="target/jars"/>
      <patternset includes="META-INF/resources/**"/>
      <mapper refid="byPackage"/>
    </unzip>
    <!-- Type declarations come in an archive within the jar. -->
    <untar dest="${packages}" compression="gzip">
      <restrict>
        <archives>
          <zips>
            <fileset dir="target/jars"/>
          </zips>
        </archives>
        <name name="META-INF/.more.tgz"/>
      </restrict>
      <patternset includes="**/*.d.ts"/>
      <mapper refid="byPackage"/>
    </untar>

    <condition property="system" value="darwin" else="linux">
      <os family="mac"/>
    </condition>
    <condition property="processor" value="arm64" else="x64">
      <os arch="aarch64"/>
    </condition>
    <untar dest="target/esbuild" compression="gzip">
      <javaresource name="esbuild-${system}-${processor}-0.19.9-mvnpm-0.0.5.tgz" classpathref="maven.plugin.classpath"/>
      <patternset includes="package/bin/esbuild"/>
    </untar>
    <chmod file="${esbuild}" perm="+x"/>
    <touch file="${esbuild}"/>
  </target>

  <target name="bundle" depends="unpack" unless="bundled">
    <copy todir="${site}">
      <fileset dir="src/main/web" includes="index.html icon.svg"/>
    </copy>
    <exec executable="${esbuild}" dir="${basedir}" failonerror="true">
      <arg line="console=src/main/web/main.ts --bundle --minify --format=esm --target=es2022 --tsconfig=tsconfig.json"/>
      <arg value="--log-level=warning"/>
      <arg value="--outdir=${site}"/>
    </exec>
    <touch file="${site}/console.js"/>
    <!-- The bundle holds these libraries, so their licences go with it. -->
    <copy todir="target/classes/META-INF/licenses">
      <fileset dir="${packages}" includes="*/LICENSE"/>
    </copy>
  </target>
</project>
