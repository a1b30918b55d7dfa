import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { PostgreSQL, SQLDialect, type SQLNamespace, sql } from "@codemirror/lang-sql";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Relation } from "../api";

/** CodeMirror's list for PostgreSQL has hundreds of rare words, many of them common column names. */
const KEYWORDS = `add all alter analyze and as asc begin between by call case cast column commit create cross
  current_date current_timestamp day default delete desc describe distinct drop else end except execute exists explain
  extract false filter first following for freshness from full function functions grant group having hour if in inner
  insert intersect interval into is jobs join last lateral left like limit match_recognize materialized metadata minute
  month not null nulls of offset on or order outer over partition preceding primary range refresh reset resume revoke
  right role rollback row rows schema second select set show statement suspend system_time table tables temporary then
  to true unbounded union unnest update use using values view watermark when where window with year`;
const FUNCTIONS = `avg coalesce count cumulate descriptor first_value hop lag last_value lead listagg max min nullif rank
  round row_number session sum tumble`;
const TYPES = `array bigint boolean bytes char date decimal double float int integer jsonb map numeric smallint string
  text time timestamp timestamp_ltz timestamptz tinyint varchar`;

const words = (text: string) => text.split(/\s+/).join(" ");

const dialect = SQLDialect.define({
  ...PostgreSQL.spec,
  keywords: words(KEYWORDS),
  builtin: words(FUNCTIONS),
  types: words(TYPES),
  identifierQuotes: '"`',
});

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.keyword, tags.null, tags.bool], color: "var(--code-keyword)" },
    { tag: [tags.typeName, tags.standard(tags.name)], color: "var(--code-type)" },
    { tag: [tags.string, tags.number], color: "var(--code-value)" },
    { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  ]),
);

/** Weir's SQL, with completion of the given relations and their columns. */
export function language(relations: Relation[]): Extension {
  const schema: Record<string, Record<string, SQLNamespace>> = Object.create(null);
  for (const relation of relations) {
    const tables = schema[escapeDots(relation.schema)] ?? Object.create(null);
    tables[escapeDots(relation.name)] = columnsOf(relation);
    schema[escapeDots(relation.schema)] = tables;
  }
  const support = sql({ dialect, schema, defaultSchema: "public", upperCaseKeywords: true });
  return [
    support,
    support.language.data.of({ autocomplete: (context: CompletionContext) => bareColumns(context, relations) }),
  ];
}

const escapeDots = (name: string): string => name.replaceAll(".", "\\.");

function columnsOf(relation: Relation): Completion[] {
  return relation.columns.map(({ name, type }) => ({
    label: name,
    detail: type,
    type: "property",
    boost: 2,
    apply: /^[a-z_][a-z_\d]*$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`,
  }));
}

/** CodeMirror offers columns only after a table's name and a dot. This offers those of any table in the statement. */
function bareColumns(context: CompletionContext, relations: Relation[]): CompletionResult | null {
  const word = context.matchBefore(/\.?\w*/);
  if (!word || word.text.startsWith(".") || !(word.text || context.explicit)) return null;
  let node = syntaxTree(context.state).resolveInner(context.pos, -1);
  if (/String|Comment/.test(node.name)) return null;
  while (node.name !== "Statement" && node.parent) node = node.parent;
  const mentioned = new Set(context.state.sliceDoc(node.from, node.to).toLowerCase().match(/\w+/g));
  const options = relations.filter((relation) => mentioned.has(relation.name)).flatMap(columnsOf);
  return { from: word.from, options, validFor: /^\w*$/ };
}
