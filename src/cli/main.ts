import { createRequire } from 'node:module';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { AUTH_TYPES, SESSION_MODES } from '../murph/connector';
import { DEFAULT_MODE, DEFAULT_TIMEOUT_MS } from '../protocol/run';
import { DEFAULT_LAST } from '../protocol/why';
import { card } from './commands/card';
import { check, FORMATS } from './commands/check';
import { newPlugin } from './commands/new';
import { EXIT, type ExitCode, Unable } from './failure';
import { note } from './terminal';

const EXIT_CODES = `
Exit codes:
  0  fine
  1  an error, a plugin that Murph would refuse, or a run, test or install that failed
  2  the command could not do its job, or found no Murph plugin or no test`;

function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('pretty');
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Sets the code without exiting, so that all output gets through a pipe. */
function exitWith(code: ExitCode): void {
  process.exitCode = code;
}

const program = new Command('murph-kit')
  .description('Know whether a Murph connector loads, only reads, is safe to host, and will be used.')
  .version(version)
  .addHelpText('afterAll', EXIT_CODES)
  .exitOverride();

program
  .command('check')
  .description('check plugins without running their code')
  .argument('[paths...]', "folders to search, or a plugin's files (default: this folder)")
  .addOption(formatOption(Object.keys(FORMATS)))
  .option('--fix', 'first apply the fixes that need no judgement')
  .option('--strict', 'also fail on warnings, and on anything that could not be verified')
  .action(async (paths, options) => exitWith(await check(paths, options)));

program
  .command('card')
  .description("show a plugin's integration cards as Murph draws them")
  .argument('<plugin>', "the plugin's folder, or one of its files")
  .addOption(formatOption(['pretty', 'json']))
  .action((path, options) => exitWith(card(path, options)));

program
  .command('touches')
  .description('list the hosts, variables, files, commands and packages that a plugin uses')
  .argument('<plugin>', "the plugin's folder, or one of its files")
  .option('--against <plugin>', 'list only what is new since this copy, and exit with 1 if anything is')
  .addOption(formatOption(['pretty', 'json']))
  .action(async (path, options) => exitWith((await import('./commands/touches')).touches(path, options)));

program
  .command('new')
  .description('create a plugin with a connector and its skill')
  .argument('<id>', "the connector's id, and the name of the new folder")
  .addOption(new Option('--auth <type>', 'how it connects').choices(AUTH_TYPES).default('api_key'))
  .option('--dir <dir>', 'the folder to create it in', '.')
  .option('--name <name>', 'the name on its card (default: made from the id)')
  .option('--typescript', 'write it in TypeScript, with an esbuild step')
  .action((id, options) => exitWith(newPlugin(id, options)));

program
  .command('run')
  .description('run a tool or context source as Murph would, with its writes stopped')
  .argument('<plugin>', "the plugin's folder, or one of its files; with --ask, also a folder of plugins or a home")
  .argument('[name]', 'a tool, a context source, or isConfigured')
  .option('--input <json>', "a tool's input")
  .option('--thread <text>', "the thread's latest message")
  .option('--ask <text>', 'instead of a name: do all that Murph does before it answers this message')
  .option('--focus <text>', "with --ask: the model's wording of its search (default: the message)")
  .option('--raw', 'with --ask: also print the exact text that the model gets')
  .addOption(new Option('--mode <mode>', 'the session mode').choices(SESSION_MODES).default(DEFAULT_MODE))
  .option('--disabled', 'as if the connector were not enabled in the workspace')
  .option('--timeout <ms>', 'end the run after this long', String(DEFAULT_TIMEOUT_MS))
  .option('--allow <what>', 'let a stopped request, host, command or file through (repeatable)', collect)
  .option('--allow-writes', 'let everything through')
  .option('--env <name>', 'pass on a variable that only a package reads (repeatable)', collect)
  .option('--record <name>', 'save the run as a test, in tests/<name>.murph.json')
  .option('--node <path>', 'the Node to run it on (default: 22 or later on the path, else this one)')
  .addOption(formatOption(['pretty', 'json']))
  .action(async (path, name, options) => exitWith(await (await import('./commands/run')).run(path, name, options)));

program
  .command('test')
  .description('replay recorded runs, with no key and no network')
  .argument('[paths...]', 'folders to search, plugins or recordings (default: this folder)')
  .option('--update', 'accept the results that differ from the recorded ones')
  .option('--drills', 'also replay each with the service failing')
  .option('--node <path>', 'the Node to run them on (default: 22 or later on the path, else this one)')
  .addOption(formatOption(['pretty', 'json', 'junit']))
  .action(async (paths, options) => exitWith(await (await import('./commands/test')).test(paths, options)));

program
  .command('install')
  .description('copy a plugin into a Murph home, and have Murph reload it')
  .argument('<plugin>', "the plugin's folder, or one of its files")
  .option('--home <dir>', 'the Murph home (default: $MURPH_HOME, else ~/.murph)')
  .option('--url <url>', "Murph's address (default: $MURPH_URL, else localhost on $MURPH_PORT or 5173)")
  .option(
    '--replace',
    'also replace a copy that was edited there, came from elsewhere or has an earlier id; it is kept aside',
  )
  .addOption(formatOption(['pretty', 'json']))
  .action(async (path, options) => exitWith(await (await import('./commands/install')).install(path, options)));

program
  .command('pack')
  .description('make a .tgz of a plugin for an operator, and say how to put it into Murph')
  .argument('<plugin>', "the plugin's folder, or one of its files")
  .option('--out <file>', 'the archive to write (default: <id>-<version>.tgz in this folder)')
  .addOption(formatOption(['pretty', 'json']))
  .action(async (path, options) => exitWith(await (await import('./commands/pack')).pack(path, options)));

program
  .command('why')
  .description('say what a running Murph did with a plugin in its last replies, and what to do about it')
  .argument('[plugin]', 'a plugin, or a folder of them (default: those in this folder, else all that Murph lists)')
  .option('--url <url>', "Murph's address (default: $MURPH_URL, else localhost on $MURPH_PORT or 5173)")
  .option('--last <n>', 'how many replies to explain', String(DEFAULT_LAST))
  .option('--rerun <id>', "instead: run the plugin's saved files on that reply's message, as run --ask does")
  .addOption(formatOption(['pretty', 'json']))
  .action(async (path, options) => exitWith(await (await import('./commands/why')).why(path, options)));

program
  .command('skill')
  .description('teach a coding agent to use the kit, by installing an Agent Skill')
  .option('--into <dir>', "the agent's folder of skills (default: Murph Agent's)")
  .action(async (options) => exitWith((await import('./commands/skill')).skill(options)));

program
  .command('lsp')
  .description('start the language server, for editors other than VS Code')
  .option('--stdio', 'talk over standard input and output (the default)')
  .addOption(new Option('--clientProcessId <id>').hideHelp())
  // The server is a bundle of its own, so that the other commands do not pay to load it.
  .action(() => createRequire(__filename)('./server.js'));

// A reader such as `head` may leave early. What was found still decides the exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') note(error.message);
  process.exit(error.code === 'EPIPE' ? process.exitCode : EXIT.unable);
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) return exitWith(error.exitCode === 0 ? EXIT.fine : EXIT.unable);
  if (error instanceof Unable || (error instanceof Error && 'syscall' in error)) note(error.message);
  else console.error(error);
  exitWith(EXIT.unable);
});
