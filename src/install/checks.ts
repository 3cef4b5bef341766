import type { Finding, Report } from '../check/report';
import { join, relative } from '../files/paths';
import { spanKey } from '../files/source-file';
import { info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import type { Contents } from './contents';
import { some } from './words';

/** The plugin's errors, and why Murph would refuse it even if that is silenced. */
export function faultsOfCheckout(report: Report): Remark[] {
  const errors = report.findings.filter(({ severity }) => severity === 'error');
  return remarksOn([...errors, ...(report.loads === 'no' ? report.reasons : [])], report, report);
}

/** Why a copy would not work in a home. The checkout's settings have had their say on everything but loading. */
export function faultsOfCopy(copy: Report, checkout: Report): Remark[] {
  // An import inside a handler does not stop the copy from loading, but breaks it all the same.
  const broken = copy.findings.filter(({ rule, severity }) => rule === 'unresolved-import' && severity === 'error');
  const faults = remarksOn(copy.loads === 'no' ? copy.reasons : broken, copy, checkout);
  const outside = checkout.findings.filter(({ rule }) => rule === 'outside-plugin');
  return faults.length > 0 ? [...faults, ...outside.map(({ message }) => info(message))] : [];
}

/** Each is placed in the checkout, where the author finds the files. */
function remarksOn(findings: readonly Finding[], { plugin }: Report, checkout: Report): Remark[] {
  return findings
    .filter(
      (each, index) =>
        findings.findIndex(({ at, message }) => spanKey(at) === spanKey(each.at) && message === each.message) === index,
    )
    .map(({ message, at }) => {
      const [file, { line, character }] = [relative(plugin.root, at.file.path), at.file.positionAt(at.start)];
      const stack = [{ path: join(checkout.plugin.root, file), file, line: line + 1, column: character + 1 }];
      return { severity: 'error', message, stack };
    });
}

/** What the copy lacks of the checkout, and what both lack. */
export function remarksOnContents({ missing, leftOut }: Contents): Remark[] {
  return [
    ...(missing.length > 0 ? [warning(`Its packages need ${some(missing)}, which the checkout lacks too.`)] : []),
    ...(leftOut.length > 0 ? [info(`Left out as private or outside the plugin: ${some(leftOut)}.`)] : []),
  ];
}

/** For a plugin that Murph has not yet had its say on. */
export function forecast({ loads, reasons }: Report): Remark {
  return loads === 'yes'
    ? info('Murph will load the plugin when it starts or reloads.')
    : warning(`Murph may or may not load the plugin. ${reasons[0]!.message}`);
}
