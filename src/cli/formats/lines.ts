// The pieces that the reports of runs, installs and turns are made of.
import type { Remark, StackFrame } from '../../protocol/run';
import { shownPath } from '../targets';
import { colors, printable } from '../terminal';

export const SIGNS: Record<Remark['severity'], string> = {
  error: colors.red('✗'),
  warning: colors.yellow('!'),
  info: colors.cyan('·'),
};

export function remarkLines({ severity, message, stack = [] }: Remark): string[] {
  const [first, ...rest] = linesOf(message);
  return [`${SIGNS[severity]} ${first}`, ...indented([...rest, ...stack.map(frameLine)])];
}

export function frameLine({ name, path, line, column }: StackFrame): string {
  const place = `${shownPath(path)}:${line}:${column}`;
  return colors.dim(printable(name ? `at ${name} (${place})` : `at ${place}`));
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

export function linesOf(text: string): string[] {
  return text.split(/\r?\n/).map(printable);
}

/** With a blank line between those that are not empty. */
export function joinSections(sections: readonly (readonly string[])[]): string {
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
