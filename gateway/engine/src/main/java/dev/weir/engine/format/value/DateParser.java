package dev.weir.engine.format.value;

/** Also takes a date with midnight after it, as spreadsheets write them. */
final class DateParser extends PackingParser {
    private final MomentReader reader;

    DateParser(Spellings spellings) {
        reader = new MomentReader(spellings);
    }

    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        Moment moment = reader.read(bytes, from, to, false);
        if (moment.seconds % Moment.SECONDS_PER_DAY != 0 || moment.nanos != 0) {
            throw new BadValue("has a time of day that a DATE would lose. Declare the column as TIMESTAMP.");
        }
        return TimestampParser.checkRange(moment.seconds) / Moment.SECONDS_PER_DAY;
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        return (int) pack(bytes, from, to, literal);
    }
}
