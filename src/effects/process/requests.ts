import { parseArgs } from 'node:util';
import { HOLE, startsWithHole } from '../../text/holes';
import { isFile } from './programs';

/** For each program, its options that take a value and have a letter, by that letter. */
const VALUED_OPTIONS: Readonly<Record<string, Record<string, string>>> = {
  curl: {
    X: 'request',
    d: 'data',
    F: 'form',
    T: 'upload-file',
    o: 'output',
    c: 'cookie-jar',
    D: 'dump-header',
    H: 'header',
    u: 'user',
  },
  wget: { O: 'output-document' },
  'gh api': { X: 'method', f: 'raw-field', F: 'field', H: 'header', q: 'jq', t: 'template' },
};
const BODY_OPTION = /^(data.*|json|form.*|(post|body)-(data|file)|(raw-)?field|input)$/;
const OUTPUT_OPTION = /^(output|output-document|cookie-jar|dump-header)$/;

/** The request that `curl`, `wget` or `gh api` sends. `saves`: it also writes a file. */
export function requestOf(
  program: string,
  all: readonly string[],
): { command: string; method: string; url: string; body: string; saves: boolean } | undefined {
  const [command, args] = program === 'gh' ? [`gh ${all[0]}`, all.slice(1)] : [program, [...all]];
  if (!Object.hasOwn(VALUED_OPTIONS, command)) return undefined;
  const long = args
    .map((arg) => arg.replace(/^--|=.*/gs, ''))
    .filter((name) => name === 'method' || BODY_OPTION.test(name));
  const options = Object.fromEntries([
    ...long.map((name) => [name, { type: 'string' }]),
    ...Object.entries(VALUED_OPTIONS[command]!).map(([short, name]) => [name, { type: 'string', short }]),
  ]);
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const given = (name: RegExp): string[] =>
    tokens.flatMap((token) => (token.kind === 'option' && name.test(token.name) ? [token.value ?? ''] : []));
  const has = (name: RegExp): boolean => given(name).length > 0;

  const [data, outputs] = [given(BODY_OPTION), given(OUTPUT_OPTION)];
  const usual = has(/^upload-file$/) ? 'PUT' : data.length > 0 && !has(/^(G|get)$/) ? 'POST' : 'GET';
  const url =
    positionals.find((arg) => program === 'gh' || /^https?:\/\//.test(arg)) ?? positionals.findLast(startsWithHole);
  const savesAnyway = program === 'wget' ? outputs.length === 0 && !has(/^spider$/) : has(/^(O|remote-name)$/);
  return {
    command,
    method: given(/^(request|method)$/).at(-1) ?? usual,
    url: url ?? HOLE,
    body: data.join('&'),
    saves: savesAnyway || outputs.some(isFile),
  };
}
