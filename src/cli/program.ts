import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { CONNECTORS, type SourceName } from '../connectors';
import { SEVERITIES } from '../model/finding';
import { DEFAULT_DAYS } from '../model/sync';
import { TRACE_QUESTIONS, type TraceQuestion } from '../model/trace-question';
import { enclosingProjectWarning } from './enclosing-project';
import type { ExitStatus } from './exit-status';
import { HELP } from './help';
import {
  CHECK_FORMATS,
  type CheckOptions,
  type CommonOptions,
  EVIDENCE_FORMATS,
  type EvidenceOptions,
  FORMATS,
  GRAPH_FORMATS,
  type GraphOptions,
  type HookOptions,
  IMPACT_FORMATS,
  IMPACT_THRESHOLDS,
  type ImpactOptions,
  type LiteralsOptions,
  type PublishOptions,
  type SyncCommandOptions,
  TRACE_FORMATS,
  type TraceOptions,
  type TreeOptions,
  type WorkspaceOptions,
} from './options';
import { warn } from './output/write';
import { asOneLineWithCure, explainingPaths } from './usage-errors';

type CommandName = Exclude<keyof typeof HELP, 'program'>;

const NAME_HELP = 'a table or column, as written in SQL; a unique ending is enough';

/** The commands and their flags. Only an action imports their code, so that `--help` loads no analysis. */
export function createProgram(setExitStatus: (status: ExitStatus) => void): Command {
  const program = new Command('lineage-lens')
    .description('Column-level lineage from the SQL files in a folder. It needs no warehouse and no configuration.')
    .version(version)
    .helpCommand(false)
    .addHelpText('after', HELP.program)
    .configureHelp({ subcommandTerm })
    .hook('preAction', (_, chosen) => warnOfEnclosingProject(chosen))
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(`${asOneLineWithCure(message)}\n`) });

  const command = (name: CommandName, description: string): Command =>
    program
      .command(name)
      .description(description)
      .addHelpText('after', HELP[name])
      .option('--root <dir>', 'the folder to analyse (default: the current folder)')
      .option('--dialect <name>', 'the SQL dialect (default: from lineage-lens.yml, else detected for each file)')
      .option('--var <name=value>', 'a value for a placeholder or variable; may be repeated', addVariable);

  const analysisCommand = (name: CommandName, description: string, formats: readonly string[] = FORMATS): Command =>
    command(name, description).addOption(
      new Option('--format <format>', 'how to print the answer').choices(formats).default('text'),
    );

  for (const [direction, description] of [
    ['upstream', 'show where a table or column comes from'],
    ['downstream', 'show what reads a table or column'],
  ] as const) {
    analysisCommand(direction, description)
      .argument('<name>', NAME_HELP)
      .option('--depth <n>', 'stop after this many steps (default: no limit)', parseCount)
      .addOption(historyOption())
      .action(async (name: string, options: TreeOptions) => {
        const { printTree } = await import('./commands');
        await explainingPaths(name, printTree(name, direction, options));
      });
  }

  analysisCommand('graph', 'list the tables and columns with their sources', GRAPH_FORMATS)
    .argument('[name]', NAME_HELP)
    .option('--namespace <uri>', "for openlineage: the tables' namespace, as postgres://host:5432")
    .addOption(historyOption())
    .action(async (name: string | undefined, options: GraphOptions) => {
      const { printGraph } = await import('./commands');
      await explainingPaths(name, printGraph(name, options));
    });

  analysisCommand('literals', 'list the hard-coded values that reach gold')
    .option('--all', 'add defaults, CASE results and the other layers')
    .action(async (options: LiteralsOptions) => {
      const { printLiterals } = await import('./commands');
      await printLiterals(options);
    });

  analysisCommand('check', 'report the findings that the editor shows', CHECK_FORMATS)
    .addOption(
      new Option('--fail-on <severity>', 'exit 1 on a finding this severe, or more')
        .choices(SEVERITIES)
        .default('warning'),
    )
    .action(async (options: CheckOptions) => {
      const { check } = await import('./commands');
      setExitStatus(await check(options));
    });

  analysisCommand('impact', 'show what a change breaks (default: the working tree against HEAD)', IMPACT_FORMATS)
    .addOption(new Option('--staged', 'compare the index with HEAD').conflicts(['base', 'drop']))
    .addOption(new Option('--base <ref>', 'compare the working tree with its merge base with this').conflicts('drop'))
    .option('--drop <name>', 'ask what would break without this table or column')
    .addOption(historyOption())
    .addOption(failOnEffect())
    .action(async (options: ImpactOptions) => {
      const { impact } = await import('./commands');
      setExitStatus(await impact(options));
    });

  analysisCommand('dead-ends', 'list where the lineage stops in these files').action(async (options: CommonOptions) => {
    const { printDeadEnds } = await import('./commands');
    await printDeadEnds(options);
  });

  command('sync', 'add what a warehouse or a catalog knows')
    .addArgument(new Argument('<source>', 'where to read from').choices(Object.keys(CONNECTORS)))
    .option('--from <path>', 'read exported files, and not the service')
    .option('--profile <name>', 'the profile to sign in with')
    .option('--days <n>', `how many days a live sync reads (default: ${DEFAULT_DAYS})`, parseCount)
    .option('--catalog <name>', 'keep every edge of this catalog too; may be repeated', addName)
    .action(async (source: SourceName, options: SyncCommandOptions) => {
      const { sync } = await import('./commands');
      await sync(source, options);
    });

  analysisCommand('sources', 'list what has been synced, and what could not be read').action(
    async (options: CommonOptions) => {
      const { printSources } = await import('./commands');
      await printSources(options);
    },
  );

  analysisCommand('drift', 'list the edges that ran but are not in the code, and the reverse')
    .addOption(historyOption())
    .action(async (options: CommonOptions) => {
      const { printDrift } = await import('./commands');
      await printDrift(options);
    });

  command('forget', 'remove a collected edge from the stored evidence')
    .argument('<from>', 'the table or column that it comes from')
    .argument('<to>', 'the table, column or consumer that it goes to')
    .action(async (from: string, to: string, options: WorkspaceOptions) => {
      const { forget } = await import('./commands');
      await forget(from, to, options);
    });

  command('publish', "send the configuration's edges to Unity Catalog's external lineage")
    .addArgument(new Argument('<target>', 'where to send them').choices(['databricks']))
    .option('--profile <name>', 'the profile to sign in with')
    .option('--apply', 'make the changes (default: only list them)')
    .action(async (_target: string, options: PublishOptions) => {
      const { publish } = await import('./commands');
      await publish(options);
    });

  command('evidence', 'write an exhibit for an auditor: where a number comes from, and how that is known')
    .argument('<name>', NAME_HELP)
    .addOption(new Option('--format <format>', 'how to write it').choices(EVIDENCE_FORMATS).default('markdown'))
    .option('--since <day>', 'the first day of the period in question, as 2026-01-31')
    .option('--profile <name>', 'sign in with this, to ask the lineage API about what the system tables no longer hold')
    .addOption(historyOption())
    .action(async (name: string, options: EvidenceOptions) => {
      const { printEvidence } = await import('./commands');
      await explainingPaths(name, printEvidence(name, options));
    });

  analysisCommand('trace', 'follow rows through the edge tables of a live PostgreSQL', TRACE_FORMATS)
    .addArgument(new Argument('<question>', 'what to ask').choices(TRACE_QUESTIONS))
    .argument('[table]', 'the table to start from')
    .argument('[column=value...]', 'the rows to start from')
    .option('--to <table>', 'follow the rows as far as this table (default: to the end)')
    .option('--graph <name>', 'the property graph to follow, if several hold the table')
    .action(async (question: TraceQuestion, table: string | undefined, rows: string[], options: TraceOptions) => {
      const { trace } = await import('./commands');
      await trace(question, table, rows, options);
    });

  command('install-hook', 'run impact --staged before each git commit')
    .addOption(failOnEffect())
    .action(async (options: HookOptions) => {
      const { addHook } = await import('./commands');
      await addHook(options);
    });

  command('lsp', 'run the language server, for any editor')
    .requiredOption('--stdio', 'talk to the editor over standard input and output')
    .action(async (options: WorkspaceOptions) => {
      const { overridesOf, requireKnownDialect, rootOf } = await import('./commands');
      requireKnownDialect(options);
      const root = options.root === undefined ? undefined : rootOf(options);
      const { startServer } = await import('../server/start');
      startServer({ root, overrides: overridesOf(options) });
    });

  return program;
}

/** Commander's own is so long for `trace` that no description in the list is wrapped to the terminal. */
function subcommandTerm(command: Command): string {
  const operands = command.registeredArguments
    .filter(({ variadic }) => !variadic)
    .map((operand) => (operand.required ? `<${operand.name()}>` : `[${operand.name()}]`));
  return [command.name(), ...operands].join(' ');
}

async function warnOfEnclosingProject(command: Command): Promise<void> {
  // The editor chooses the server's folders.
  const warning = command.name() === 'lsp' ? undefined : enclosingProjectWarning(command.opts<WorkspaceOptions>().root);
  if (warning !== undefined) await warn(warning);
}

function historyOption(): Option {
  return new Option('--history', 'add the collected lineage that has gone stale, each with the reason');
}

function failOnEffect(): Option {
  return new Option('--fail-on <effect>', 'exit 1 on an effect this serious, or more')
    .choices(IMPACT_THRESHOLDS)
    .default('breaks');
}

function addVariable(text: string, earlier: WorkspaceOptions['var']): Record<string, string> {
  const [, name, value = ''] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Give a name and a value, as in catalog=prod.');
  return { ...earlier, [name]: value };
}

function addName(name: string, earlier: readonly string[] = []): string[] {
  return [...earlier, name];
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}
