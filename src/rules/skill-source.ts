import { type Fix, replace, suggestion } from '../fixes/fix';
import { BUILT_IN_NAMES } from '../murph/names';
import type { SkillLine } from '../plugin/model';
import { skillLine } from '../plugin/skill';
import { closest, didYouMean, quote } from '../text/words';
import type { Rule } from './rule';
import { hasYamlLeftovers } from './skill-field';

export const skillSource: Rule = {
  id: 'skill-source',
  bearsOn: 'used',
  summary: 'Every name in `contextSourceNames` must be a context source. One that is not switches the skill off.',
  *check({ skills, connectors, isWhole }, { holders, home }) {
    const entries = connectors.flatMap((connector) => connector.entries.source);
    const names = connectors.flatMap((connector) => connector.sources.map(({ name }) => name));
    const isUntold =
      names.includes(undefined) ||
      names.length < entries.length ||
      connectors.some(({ object }) => object.open || object.fields.get('contextSources')?.value.kind === 'reference');
    if (!isWhole || isUntold) return;
    const known = new Set([...(names as string[]), ...BUILT_IN_NAMES.source]);
    const tools = new Set([
      ...connectors.flatMap((connector) => connector.tools.map(({ name }) => name)),
      ...BUILT_IN_NAMES.tool,
    ]);
    for (const line of skills
      .flatMap((skill) => skillLine(skill, 'contextSourceNames') ?? [])
      .filter((each) => !hasYamlLeftovers(each))) {
      for (const [index, { text, at }] of line.items.entries()) {
        if (known.has(text) || holders('source', text).length > 0) continue;
        const isOurs =
          [...known].some((name) => name.split('.')[0] === text.split('.')[0]) ||
          connectors.some(({ id }) => id === text.split('.')[0]);
        const unlisted = (names as string[]).filter((name) => !line.items.some((item) => item.text === name));
        const meant =
          sourceMeantBy(text, isOurs ? [...known] : (names as string[])) ??
          (isOurs && unlisted.length === 1 ? unlisted[0] : undefined);
        const mayBeAnothers = !home && !isOurs && !meant && text.includes('.');
        const fault = tools.has(text)
          ? `${quote(text)} is a tool, not a context source`
          : `No context source here is named ${quote(text)}`;
        yield {
          severity: mayBeAnothers ? 'info' : 'warning',
          at,
          message: `${fault}. ${mayBeAnothers ? 'Unless another plugin provides it, ' : ''}Murph never selects this skill, so none of its sources run.${didYouMean(meant)}`,
          fixes: () => [
            meant && unlisted.includes(meant) ? suggestion(`Change to ${quote(meant)}`, replace(at, meant)) : undefined,
            removeItem(line, index),
          ],
        };
      }
    }
  },
};

/** The source that a name is a misspelling of, or lacks the prefix of. */
export function sourceMeantBy(text: string, sources: readonly string[]): string | undefined {
  return closest(text, sources) ?? sources.find((name) => name.endsWith(`.${text}`));
}

function removeItem({ items, valueAt }: SkillLine, index: number): Fix | undefined {
  const others = items.filter((_, each) => each !== index).map((item) => item.text);
  return suggestion(`Remove ${quote(items[index]!.text)}`, replace(valueAt, `[${others.join(', ')}]`));
}
