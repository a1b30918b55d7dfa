package dev.weir.engine.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ValuesTest {
    @ParameterizedTest(name = "{1} into {0} {2}")
    @CsvFileSource(resources = "values.txt", delimiter = '|', quoteCharacter = '`')
    void bothFormatsReadAValueOrSayWhyNot(String type, String text, String option, String expected) {
        Decoding csv = Decoding.csv("v " + type).with("header", "none");
        Decoding json = Decoding.json("v " + type);
        for (Decoding decoding : List.of(csv, json)) {
            if (option != null && option.startsWith("zone=")) {
                decoding.in(option.split("=")[1]);
            } else if (option != null) {
                decoding.with(option.split("=")[0], option.split("=")[1]);
            }
            String found = decoding.texts(decoding == csv ? '"' + text + '"' : "{\"v\":\"" + text + "\"}")
                    .get(0);
            if (expected.startsWith("!")) {
                assertThat(found).startsWith("!Column \"v\" ").contains(expected.substring(1));
            } else {
                assertThat(found.replace("\"", "")).isEqualTo("{v:" + expected + "}");
            }
        }
    }

    @Test
    void decimalsAreExactOrRefused() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int precision = 1 + random.nextInt(38);
            int scale = random.nextInt(precision + 1);
            Decoding decoding = Decoding.json("v DECIMAL(" + precision + "," + scale + ")");
            for (int i = 0; i < 30; i++) {
                BigInteger digits = new BigInteger(random.nextInt(precision * 4), random);
                BigDecimal number =
                        new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(scale + 3));
                boolean fits = number.stripTrailingZeros().scale() <= scale
                        && number.abs().compareTo(BigDecimal.TEN.pow(precision - scale)) < 0;
                assertThat(decoding.texts("{\"v\":" + number + "}").get(0))
                        .startsWith(fits ? "{\"v\":" + number.setScale(scale).toPlainString() + "}" : "!");
            }
        }
    }

    @Test
    void floatingPointRoundsAsJavaDoes() {
        Random random = new Random(2);
        StringBuilder file = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            BigDecimal number = new BigDecimal(new BigInteger(random.nextInt(70), random), random.nextInt(24));
            String text = (random.nextBoolean() ? "-" : "") + (i % 4 == 0 ? number : number.toPlainString());
            file.append(text).append(',').append(text).append('\n');
            expected.add("{\"d\":" + Double.parseDouble(text) + ",\"f\":" + Float.parseFloat(text) + "}");
        }
        assertThat(Decoding.csv("d DOUBLE, f FLOAT").texts(file.toString())).isEqualTo(expected);
    }

    @Test
    void timesAgreeWithJavaAroundEachChangeOfTheClocks() {
        Random random = new Random(3);
        for (String name : List.of("Europe/Berlin", "Australia/Lord_Howe", "Pacific/Apia", "America/Sao_Paulo")) {
            ZoneId zone = ZoneId.of(name);
            StringBuilder file = new StringBuilder();
            List<String> expected = new ArrayList<>();
            Instant change = Instant.parse("2008-01-01T00:00:00Z");
            for (int i = 0; i < 3000; i++) {
                change = i % 200 == 0 ? zone.getRules().nextTransition(change).getInstant() : change;
                int reach = i % 2 == 0 ? 7200 : 300_000;
                Instant instant =
                        change.plusSeconds(random.nextInt(-reach, reach)).plusMillis(random.nextInt(1000));
                LocalDateTime wall =
                        LocalDateTime.ofInstant(instant, zone.getRules().getOffset(change));
                file.append(wall).append(',');
                file.append(instant.atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-48, 48) * 900)))
                        .append('\n');
                expected.add("{\"i\":\""
                        + iso(LocalDateTime.ofInstant(wall.atZone(zone).toInstant(), ZoneOffset.UTC)) + "Z\",\"t\":\""
                        + iso(LocalDateTime.ofInstant(instant, zone)) + "\"}");
            }
            assertThat(Decoding.csv("i TIMESTAMP_LTZ(3), t TIMESTAMP(6)")
                            .in(name)
                            .texts(file.toString()))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aRememberedDateIsUsedOnlyForTheSameSpelling() {
        assertThat(
                        Decoding.csv("t TIMESTAMP(0)")
                                .texts(
                                        "2 Mar 2026 8:01\n2 Mar 2026 23:59:59\n2 Mar 2026 8:01 PM\n3 Mar 2026 0:00\n3 Mar 2026 24:00"))
                .extracting(text -> text.startsWith("!") ? "!" : text.substring(14, 25))
                .containsExactly("02T08:01:00", "02T23:59:59", "02T20:01:00", "03T00:00:00", "!");
    }

    private static String iso(LocalDateTime time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
}
