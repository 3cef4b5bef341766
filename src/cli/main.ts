#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { AUTH_TYPES } from '../murph/connector';
import { card } from './commands/card';
import { check, FORMATS } from './commands/check';
import { newPlugin } from './commands/new';
import { EXIT, type ExitCode, Unable } from './failure';
import { note } from './terminal';

const EXIT_CODES = `
Exit codes:
  0  fine
  1  an error, or a plugin that Murph would refuse
  2  the command could not do its job, or found no Murph plugin`;

function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('pretty');
}

/** Sets the code without exiting, so that all output gets through a pipe. */
function exitWith(code: ExitCode): void {
  process.exitCode = code;
}

const program = new Command('murph-kit')
  .description('Know whether a Murph connector loads, only reads, and will be used.')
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
  .action((paths, options) => exitWith(check(paths, options)));

program
  .command('card')
  .description("show a plugin's integration cards as Murph draws them")
  .argument('<plugin>', "the plugin's folder, or one of its files")
  .addOption(formatOption(['pretty', 'json']))
  .action((path, options) => exitWith(card(path, options)));

program
  .command('new')
  .description('create a plugin with a connector and its skill')
  .argument('<id>', "the connector's id, and the name of the new folder")
  .addOption(new Option('--auth <type>', 'how it connects').choices(AUTH_TYPES).default('api_key'))
  .option('--dir <dir>', 'the folder to create it in', '.')
  .option('--name <name>', 'the name on its card (default: made from the id)')
  .action((id, options) => exitWith(newPlugin(id, options)));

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
