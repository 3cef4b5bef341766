import { basename } from '../files/paths';
import { type Fix, insertBefore, replace, safeFix, suggestion } from '../fixes/fix';
import { headerEnd } from '../murph/skill-header';
import type { Skill } from '../plugin/model';
import { LENIENT_FENCE } from '../plugin/skill';
import { oneLine } from '../templates/literals';
import { REFUSES, refusal } from './support/judge';
import type { Problem, Rule } from './rule';

export const skillFrontmatter: Rule = {
  id: 'skill-frontmatter',
  bearsOn: 'loads',
  summary: 'A skill needs a header that ends in a line of exactly `---`, with LF line endings.',
  hasSafeFixes: true,
  check: ({ skills }) =>
    skills.filter((skill) => !skill.loads).flatMap((skill) => causes(skill).map((cause) => refusal(cause))),
};

function causes({ file }: Skill): Pick<Problem, 'at' | 'message' | 'fixes'>[] {
  const { text, path } = file;
  const at = file.lineSpan(0);
  if (text.slice(0, 200).includes('\0'))
    return [{ at, message: `The skill is not UTF-8 text, and may be UTF-16, so ${REFUSES}. Save it as UTF-8.` }];
  if (!text.includes('\n') && text.includes('\r---')) {
    const fixes = (): (Fix | undefined)[] => [
      safeFix('Change the line endings to LF', {
        kind: 'edit',
        at: file.span(0, text.length),
        text: text.replaceAll('\r', '\n'),
      }),
    ];
    return [
      {
        at,
        message: `The skill is saved with CR line endings. Murph then finds no header, and refuses the whole plugin. Save it with LF.`,
        fixes,
      },
    ];
  }
  const lineEndings = {
    at,
    message: `The skill is saved with CRLF line endings. Murph then finds no header, and refuses the whole plugin. Save it with LF.`,
    fixes: () => [safeFix('Change the line endings to LF', { kind: 'use-lf', path })],
  };
  const first = text.includes('\r\n') ? [lineEndings] : [];
  if (headerEnd(text.replaceAll('\r\n', '\n')) !== undefined) return first;

  const fence = LENIENT_FENCE.exec(text);
  if (fence) {
    const line = file.lineSpan(file.positionAt(fence.index).line + 1);
    const isLast = line.end === text.length;
    const fault =
      text.slice(line.start, line.end) === '---'
        ? 'The closing --- has no line break after it'
        : 'The closing line must be exactly ---, with no spaces';
    return [
      ...first,
      {
        at: line,
        message: `${fault}, so ${REFUSES}.`,
        fixes: () => [safeFix('Mend the closing ---', replace(line, isLast ? '---\n' : '---'))],
      },
    ];
  }
  const opened = /^---\r?\n(?:[\w-]+[ \t]*:.*(?:\r?\n|$))*/.exec(text)?.[0];
  if (opened) {
    const close = replace(file.span(opened.length, opened.length), `${opened.endsWith('\n') ? '' : '\n'}---\n`);
    return [
      ...first,
      {
        at,
        message: `The header has no closing ---, so ${REFUSES}.`,
        fixes: () => [suggestion('Close the header', close)],
      },
    ];
  }
  const header = `---\nname: ${oneLine(basename(path, '.md'))}\n---\n`;
  return [
    ...first,
    {
      at,
      message: `The skill has no header between two lines of ---, so ${REFUSES}.`,
      fixes: () => [
        suggestion('Add a header', insertBefore(at, header), text.includes('\n') ? [] : { kind: 'use-lf', path }),
      ],
    },
  ];
}
