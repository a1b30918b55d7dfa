/** The folder where one Weir keeps its files, and the lock that says which process serves it. */
package dev.weir.server.home;
