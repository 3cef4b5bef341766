import { nodesAround, type Read, spanOf } from '../../evaluate';
import { textOf } from '../../files/source-file';
import { readsOfInput } from '../../fixes/inputs';
import { labelOf } from '../../fixes/members';
import { SEARCH_INPUTS } from '../../murph/running';
import type { Member, Plugin } from '../../plugin/model';
import { propertiesOf, searchUse } from '../../plugin/usage';
import { quote } from '../../text/words';
import type { Problem } from '../rule';
import { callsLeadingTo } from './faults';
import { needOf } from './needed-inputs';
import { isOptional, isTested } from './reads';

/** Whether a tool's code has a default or a test wherever it reads an input. */
export function doesWithout(plugin: Plugin, tool: Member, name: string): boolean {
  const copes = (read: Read): boolean => isOptional(plugin, read) || isTested(plugin, read);
  return readsOfInput(tool, '*').length === 0 && readsOfInput(tool, name).every(copes);
}

/** A tool that Murph calls gets only its search inputs, whatever else the schema declares. */
export function unpassedInputs(plugin: Plugin, tool: Member): Problem[] {
  const names = [...(propertiesOf(tool)?.fields.keys() ?? [])].filter((name) => !SEARCH_INPUTS.includes(name));
  if (names.length === 0 || !tool.handler || searchUse(tool) !== 'called') return [];
  const { reads } = tool.handler.trace;
  const ignoresQuery = ['query', '*'].every((name) => readsOfInput(tool, name).length === 0);
  return names.flatMap((name): Problem[] => {
    const [read] = readsOfInput(tool, name);
    if (!read) return [];
    const use = reads.find(
      (each) =>
        !each.guarded &&
        each.path.length === 3 &&
        each.path[0] === 'input' &&
        each.path[1] === name &&
        !mayBeSkipped(plugin, each, name),
    );
    const need = needOf(plugin, read) ?? (use && { at: use.keyAt, consequence: consequenceOf(use) });
    if (!need && !(ignoresQuery && !doesWithout(plugin, tool, name))) return [];
    const consequence = need?.consequence ? `, and ${need.consequence}` : '';
    return [
      {
        severity: 'warning',
        at: read.keyAt,
        message: `Murph calls ${labelOf(tool)} with only "query" and "limit", so ${quote(name)} is always undefined${consequence}. Work it out from "query", give it a default, or do without it.`,
        related: [...callsLeadingTo(read.chain), ...(need ? [{ at: need.at, message: 'It is used here' }] : [])],
      },
    ];
  });
}

function consequenceOf({ path: [, , key] }: Read): string {
  if (key === '*') return '';
  return key === 'toString' ? 'becomes the text "undefined"' : 'using it throws';
}

/** A condition on the value, or a filter, may keep it from this use in a way that the evaluator does not follow. */
function mayBeSkipped({ parses }: Plugin, { chain }: Read, name: string): boolean {
  const value = `\\b${name.replace(/\W/g, '.')}\\b`;
  const test = new RegExp(
    `\\.filter\\(|\\b(?:if|switch|includes|has|test)\\s*\\([^)]*${value}|${value}\\s*[<>=!]=?[\\s=]`,
  );
  return chain.some((at) => {
    const parsed = parses.get(at.file.path);
    const owner = parsed && 'program' in parsed && nodesAround(parsed.program, at).findLast((node) => 'params' in node);
    return Boolean(owner && test.test(textOf(spanOf(at.file, owner))));
  });
}
