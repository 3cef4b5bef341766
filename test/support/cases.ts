import fs from 'node:fs';
import path from 'node:path';

export interface Case {
  name: string;
  files: Record<string, string>;
  loads?: boolean;
  node?: 'loads' | 'throws' | 'differs';
  verdict?: string;
  cards?: object[];
  cause?: string[];
  on?: string;
  expect?: string[];
  forbid?: string[];
  onlyErrors?: string[];
  quiet?: boolean;
  foreign?: boolean;
}

/** Reads a folder of `test/cases`, whose README gives the format. */
export function readCases(set: string): Case[] {
  const folder = path.join(__dirname, '../cases', set);
  return fs.readdirSync(folder).flatMap((name) => {
    const [sharedText, ...texts] = fs.readFileSync(path.join(folder, name), 'utf8').split(/^=== /m).slice(1);
    const shared = parseCase(sharedText, {}).files;
    return texts.map((text) => parseCase(text, shared));
  });
}

function parseCase(text: string, shared: Record<string, string>): Case {
  const [head, ...sections] = text.split(/^>>> /m);
  const [name, ...lines] = head.trim().split('\n');
  const expectations = lines.map((line) => line.split(/: (.*)/)).map(([key, json]) => [key, JSON.parse(json)]);
  const files = sections.map((section) => {
    const [, file, marks, body] = /^(.*?)((?: \[\w+\])*)\n([^]*)$/.exec(section);
    let content = marks.includes('unterminated') ? body.slice(0, -1) : body;
    if (marks.includes('crlf')) content = content.replaceAll('\n', '\r\n');
    return [file, marks.includes('shared') ? shared[file] : (marks.includes('bom') ? '\uFEFF' : '') + content];
  });
  return { name, ...Object.fromEntries(expectations), files: Object.fromEntries(files) };
}
