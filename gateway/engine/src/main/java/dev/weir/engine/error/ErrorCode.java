package dev.weir.engine.error;

/** What can go wrong, with the SQLSTATE that clients see. */
public enum ErrorCode {
    SYNTAX_ERROR("42601", Fault.USER),
    INVALID_QUERY("42000", Fault.USER),
    UNDEFINED_TABLE("42P01", Fault.USER),
    UNDEFINED_COLUMN("42703", Fault.USER),
    UNDEFINED_FUNCTION("42883", Fault.USER),
    UNDEFINED_OBJECT("42704", Fault.USER),
    UNDEFINED_SCHEMA("3F000", Fault.USER),
    AMBIGUOUS_COLUMN("42702", Fault.USER),
    GROUPING_ERROR("42803", Fault.USER),
    DUPLICATE_FUNCTION("42723", Fault.USER),
    NAME_TOO_LONG("42622", Fault.USER),
    TOO_COMPLEX("54001", Fault.USER),
    UNDEFINED_FILE("58P01", Fault.USER),
    DUPLICATE_TABLE("42P07", Fault.USER),
    DUPLICATE_COLUMN("42701", Fault.USER),
    DUPLICATE_OBJECT("42710", Fault.USER),
    WRONG_OBJECT_TYPE("42809", Fault.USER),
    INVALID_DEFINITION("42P16", Fault.USER),
    INVALID_WINDOW("42P20", Fault.USER),
    INVALID_KEY("42P10", Fault.USER),
    INVALID_OPTION("22023", Fault.USER),
    TYPE_MISMATCH("42804", Fault.USER),
    NOT_SUPPORTED("0A000", Fault.USER),
    UNREADABLE_ROW("22P04", Fault.USER),
    INVALID_VALUE("22000", Fault.USER),
    OUT_OF_RANGE("22003", Fault.USER),
    NOT_AUTHENTICATED("28P01", Fault.USER),
    PERMISSION_DENIED("42501", Fault.USER),
    IN_TRANSACTION("25001", Fault.USER),
    HAS_DEPENDENTS("2BP01", Fault.USER),
    WRONG_STATE("55000", Fault.USER),
    IN_USE("55006", Fault.USER),
    LIMIT_EXCEEDED("54000", Fault.USER),
    CANCELLED("57014", Fault.USER),
    PROTOCOL_VIOLATION("08P01", Fault.USER),
    DATA_LOST("XX001", Fault.USER),
    TOO_MANY_CONNECTIONS("53300", Fault.RESOURCE),
    UNREACHABLE("08006", Fault.RESOURCE),
    DISK_FULL("53100", Fault.RESOURCE),
    IO_ERROR("58030", Fault.RESOURCE),
    OUT_OF_MEMORY("53200", Fault.RESOURCE),
    INTERNAL("XX000", Fault.INTERNAL);

    /** Who has to act. Only a {@code RESOURCE} fault may pass by itself, so only those are worth retrying. */
    public enum Fault {
        USER,
        RESOURCE,
        INTERNAL
    }

    private final String sqlState;
    private final Fault fault;

    ErrorCode(String sqlState, Fault fault) {
        this.sqlState = sqlState;
        this.fault = fault;
    }

    public String sqlState() {
        return sqlState;
    }

    public Fault fault() {
        return fault;
    }
}
