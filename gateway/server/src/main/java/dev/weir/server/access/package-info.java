/**
 * Who may do what. PostgreSQL's logins and grants decide; these classes ask it, guard what reaches past the catalog,
 * and hide secrets.
 */
package dev.weir.server.access;
