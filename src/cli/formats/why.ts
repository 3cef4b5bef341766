import {
  type Explanation,
  NO_REPLIES,
  type Note,
  type Reply,
  RERUN_REASON,
  USED_WORDS,
  whenAndWhere,
} from '../../protocol/why';
import { clipped } from '../../text/words';
import { colors, printable } from '../terminal';
import { indented, joinSections, remarkLines, SIGNS } from './lines';

const MAX_MESSAGE_LENGTH = 300;
const MAX_NOTE_LENGTH = 1000;
const SHORT_ID_LENGTH = 8;
const USED_PAINTS = { yes: colors.green, no: colors.yellow, unknown: colors.dim };

/** A remedy is printed where it first applies, and not again. */
export function whyText({ url, plugins, replies, problems }: Explanation, canRerun: boolean): string {
  const told = new Set<string>();
  const noteLines = ({ severity, message, remedy }: Note): string[] => [
    `${severity === 'ok' ? colors.green('✓') : SIGNS[severity]} ${shortened(message, MAX_NOTE_LENGTH)}`,
    ...(remedy && !told.has(remedy) && told.add(remedy) ? [`  ${colors.cyan('→')} ${printable(remedy)}`] : []),
  ];
  const standing =
    plugins.length > 0 ? plugins.flatMap(({ notes }) => notes).flatMap(noteLines) : ['It lists no plugins.'];
  const first = replies.find(({ message }) => message);
  return joinSections([
    [colors.bold(`Murph at ${printable(url)}, now`), ...indented([...standing, ...problems.flatMap(remarkLines)])],
    ...replies.map((reply) => [...heading(reply), ...indented(distinct(reply.notes).flatMap(noteLines))]),
    replies.length === 0 ? [NO_REPLIES] : [],
    first && canRerun
      ? [
          colors.dim(RERUN_REASON),
          colors.dim(`To run a message again here, add its id, as in --rerun ${shortId(first)}`),
        ]
      : [],
  ]);
}

/** What holds for the whole turn is said of each plugin. */
function distinct(notes: readonly Note[]): Note[] {
  return [...new Map(notes.map((note) => [note.message, note])).values()];
}

function heading(reply: Reply): string[] {
  const { message, used } = reply;
  const facts = colors.dim(printable([whenAndWhere(reply), shortId(reply)].filter(Boolean).join(' · ')));
  return [
    message === undefined ? 'A turn with no message' : colors.bold(`"${shortened(message, MAX_MESSAGE_LENGTH)}"`),
    `  ${USED_PAINTS[used](USED_WORDS[used])} ${colors.dim('·')} ${facts}`,
  ];
}

/** It is offered for a command line, so it keeps nothing that a shell would read. */
function shortId({ id }: Reply): string {
  return /^[\w-]*/.exec(id)![0].slice(0, SHORT_ID_LENGTH);
}

function shortened(text: string, length: number): string {
  return printable(clipped(text, length));
}
