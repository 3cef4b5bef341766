import type { Severity } from '../../rules/rule';
import { printable } from '../terminal';
import { fileOf, type Format } from './format';

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' };

/** Workflow commands, which GitHub Actions shows as annotations on the changed lines. */
export const github: Format = function* (results) {
  for (const plugin of results) {
    for (const finding of [...plugin.findings, ...plugin.silenced]) {
      const { rule, severity, message, line, column, endLine, endColumn } = finding;
      // GitHub takes columns only within one line, and counts the last one in.
      const columns = line === endLine && { col: column, endColumn: Math.max(column, endColumn - 1) };
      const properties = Object.entries({ file: fileOf(plugin, finding), line, endLine, ...columns, title: rule })
        .map(([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`)
        .join(',');
      yield `::${COMMANDS[severity]} ${properties}::${printable(message).replaceAll('%', '%25')}\n`;
    }
  }
};
