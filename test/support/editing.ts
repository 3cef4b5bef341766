import type { Report } from '../../src/check/report';
import { Workspace } from '../../src/check/workspace';
import type { FileSystem } from '../../src/files/file-system';
import { SourceFile } from '../../src/files/source-file';
import { handlersOf } from '../../src/plugin/traces';
import { viewOf } from '../../src/presentation/view';
import { type Files, filesAt, ROOT } from './plugin';

/** Checks each state of a plugin that is being edited. */
export function editing() {
  let current: FileSystem;
  const workspace = new Workspace({
    read: (path) => current.read(path),
    list: (path) => current.list(path),
    realPath: (path) => path,
  });
  return (files: Files) => {
    current = filesAt(files);
    return workspace.check(ROOT, true);
  };
}

export const handlers = ({ plugin }: Report) => plugin.connectors.flatMap(handlersOf);

/** All that a user could see, and the traces behind it. */
export function everythingIn(report: Report) {
  const findings = report.findings.map((finding) => ({ ...finding, fixes: finding.fixes() }));
  const traces = handlers(report).map(({ trace, result }) => ({ trace, result }));
  const plain = (key, value) => {
    if (value instanceof SourceFile) return `${value.path} ${value.text.length}`;
    if (key === 'target' || key === 'steps')
      return JSON.stringify(value, (inner, each) =>
        /^(at|\w+At|madeBy|inputSpans)$/.test(inner) ? 0 : plain('', each),
      );
    return value instanceof Map ? [...value] : typeof value === 'bigint' ? String(value) : value;
  };
  return JSON.parse(JSON.stringify({ findings, traces, view: viewOf(report, true) }, plain));
}
