import { closest } from 'fastest-levenshtein';
import * as z from 'zod';
import type { Config, LayerRule } from '../model/config';
import { ALL_DIALECT_NAMES, dialectSpelled } from '../model/dialect-name';
import { RULE_NAMES, SEVERITIES } from '../model/finding';

/** A mapping in which any other key is a mistake. */
function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return `a mapping, with keys among ${keys.join(', ')}`;
      const [key = ''] = issue.keys;
      return `Unknown key ${JSON.stringify(key)}. The nearest is "${closest(key, keys)}".`;
    },
  });
}

const text = z.string('text').min(1, 'text that is not empty');
const name = (description: string): z.ZodOptional<z.ZodString> => text.optional().describe(description);
const list = (description: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(text, 'a list, as in [first, second]').optional().describe(description);

const layerRule = (description: string): z.ZodOptional<z.ZodType<LayerRule>> =>
  section({
    tables: list('Table names, or their endings, in which * stands for any text.'),
    paths: list("Patterns in .gitignore's syntax, held against the file that defines the table."),
  })
    .optional()
    .describe(description);

const expectation = section({
  column: z.string('the name of a column').min(1, 'the name of a column').describe('The column, with its table.'),
  rule: name('The rule in words, which a finding quotes.'),
  sources: z
    .array(text, 'a list, as in [first, second]')
    .describe('The columns that it must come from, at any distance upstream.'),
});

const required = (description: string): z.ZodString => text.describe(description);

const outsideObject = section({
  system: required('The system, such as SAP or Power BI.'),
  name: required("The object's name in that system."),
});

const edgeEnd = z.union([text, outsideObject], 'the name of a table, or a mapping with a system and a name');

const manualEdge = section({
  from: edgeEnd.describe('Where the data comes from.'),
  to: edgeEnd.describe('Where it goes.'),
  columns: z
    .array(
      section({ from: required("The source's column."), to: required("The target's column.") }),
      'a list of columns, each with from and to',
    )
    .optional()
    .describe('Which column feeds which.'),
  note: name('How the data gets there.'),
});

const datastoreRule = section({
  as: name(
    'workspace if its tables are those of the code, another datastore that it is a spelling of, or a name to show.',
  ),
  replace: z
    .record(text, z.string('text'), 'a mapping of leading parts, as in { shop.public: bronze }')
    .optional()
    .describe('The leading parts of its names, and what stands for them. The longest wins.'),
  prefix: name('Parts to put before the names that replace does not match.'),
});

const DAYS = 'a whole number of days, 1 or more';

const levels = [...SEVERITIES, 'off'] as const;
const ruleSetting = z.enum(levels, `one of ${levels.join(', ')}`).optional();

const DIALECT = `one of ${ALL_DIALECT_NAMES.join(', ')}`;
const dialect = z.string(DIALECT).refine((written) => dialectSpelled(written) !== undefined, DIALECT);

const VALUE = 'text, a number, true or false';

export type WrittenConfig = Omit<Config, 'variables'> & {
  readonly variables?: Readonly<Record<string, string | number | boolean>>;
};

/** The descriptions reach editors through media/lineage-lens.schema.json; `npm run schema` writes it. */
export const configSchema: z.ZodType<WrittenConfig> = section({
  dialect: name('The dialect of the SQL files that dialects does not match. By default it is detected for each file.'),
  dialects: z
    .record(z.string(), dialect, 'a mapping of paths to dialects, as in { legacy/: oracle }')
    .optional()
    .describe("The dialect of the files that match each pattern, in .gitignore's syntax. The longest pattern wins."),
  defaultCatalog: name('The catalog of a table name that gives none, where no USE statement does.'),
  defaultSchema: name('The schema of a table name that gives none, where no USE statement does.'),
  variables: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()], VALUE), 'a mapping of names to values')
    .optional()
    .describe('Values for placeholders, parameters, and bundle or dbt variables. They win over those in the files.'),
  target: name("The bundle target whose settings apply. The default is the bundle's own."),
  include: list("Analyse only the files that match one of these patterns, in .gitignore's syntax."),
  exclude: list("Leave out the files that match one of these patterns, in .gitignore's syntax. Wins over include."),
  layers: section({
    bronze: layerRule('Raw tables, as they were extracted.'),
    silver: layerRule('Cleaned and conformed tables.'),
    gold: layerRule('Tables for reporting. Constants written to them are reported.'),
    none: layerRule('Tables in no layer, whatever their names suggest.'),
  })
    .optional()
    .describe('Puts tables in layers. Wins over names, the quality property and folders.'),
  rules: section(
    Object.fromEntries(RULE_NAMES.map((rule) => [rule, ruleSetting.describe(`The severity of ${rule}, or off.`)])),
  )
    .optional()
    .describe("The severity of each rule's findings. Wins over the editor's settings."),
  expect: z
    .array(expectation, 'a list of rules, each with a column and its sources')
    .optional()
    .describe('Business rules, held against the lineage by rule-divergence.'),
  edges: z
    .array(manualEdge, 'a list of edges, each with from and to')
    .optional()
    .describe('Lineage that no code shows, between tables, columns and outside systems. No sync alters it.'),
  datastores: z
    .record(
      z.string(),
      z.union([text, datastoreRule], 'workspace, the name of a datastore, or a mapping with as, replace or prefix'),
      'a mapping of datastores, as in { "snowflake://acme": workspace }',
    )
    .optional()
    .describe("How the datastores that catalogs name stand to the workspace's names, and to each other."),
  freshnessDays: z
    .int(DAYS)
    .min(1, DAYS)
    .max(36_500, 'at most 36500')
    .optional()
    .describe(
      "Where statement types are not known, an input goes stale when it is this many days older than its table's newest. The default is 30.",
    ),
});
