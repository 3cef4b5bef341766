import { DEFAULT_MODE, DEFAULT_TIMEOUT_MS } from '../../protocol/run';
import { MAX_LAST } from '../../protocol/why';
import type { Explained } from '../../why';
import { EXIT, type ExitCode, Unable } from '../failure';
import { whyText } from '../formats/why';
import { interruptible } from '../interrupt';
import { findTargets, rootsAt } from '../targets';
import { run } from './run';

interface Options {
  readonly url?: string;
  readonly last: string;
  readonly rerun?: string;
  readonly format: 'pretty' | 'json';
}

const NEXT_STEPS: Readonly<Record<string, string>> = {
  down: 'Start it, or give its address with --url.',
  slow: 'Try again in a moment.',
  'not-murph': "Give Murph's address with --url.",
};

export async function why(path: string | undefined, options: Options): Promise<ExitCode> {
  const explaining = await import('../../why');
  const url = options.url ?? explaining.localMurphUrl(process.env);
  if (!explaining.isUsableUrl(url)) throw new Unable(explaining.URL_RULE);
  const last = options.rerun === undefined ? Number(options.last) : MAX_LAST;
  if (!Number.isInteger(last) || last < 1 || last > MAX_LAST)
    throw new Unable(`--last takes a number of replies, from 1 to ${MAX_LAST}.`);
  const roots = path === undefined && options.rerun === undefined ? rootsAt('.') : findTargets([path ?? '.']);
  const reports = roots.map(explaining.checkSaved);
  const names = reports.flatMap(({ plugin }) => explaining.variablesOf(plugin)).map(({ name }) => name);
  const values = Object.fromEntries(names.map((name) => [name, process.env[name]]));

  const explained = await interruptible((signal) =>
    explaining.explain(reports, { url, last, values, signal }).catch((error: unknown) => {
      if (signal.aborted) throw new Unable('interrupted.');
      if (!(error instanceof explaining.ApiFailure)) throw error;
      throw new Unable(`${error.message} ${NEXT_STEPS[error.kind] ?? ''}`.trim());
    }),
  );
  if (options.rerun !== undefined) return rerun(path ?? '.', options.rerun, explained, options);
  const { explanation } = explained;
  const text =
    options.format === 'json' ? `${JSON.stringify(explanation, null, 2)}\n` : whyText(explanation, roots.length > 0);
  process.stdout.write(text);
  const isOff = explanation.plugins.some(({ notes }) => notes.some(({ severity }) => severity === 'error'));
  return isOff ? EXIT.faults : EXIT.fine;
}

/** The message goes straight from Murph to the run, so that no shell or its history ever sees it. */
function rerun(path: string, start: string, { questions }: Explained, { format }: Options): Promise<ExitCode> {
  const matches = [...questions].filter(([id]) => id.startsWith(start));
  if (matches.length > 1) throw new Unable(`${matches.length} replies have an id that starts so. Give more of it.`);
  if (!matches[0]) throw new Unable(`none of Murph's last ${MAX_LAST} turns has that id and a message.`);
  const { message: ask, focus, mode = DEFAULT_MODE } = matches[0][1];
  return run(path, undefined, { ask, focus, mode, format, timeout: String(DEFAULT_TIMEOUT_MS) });
}
