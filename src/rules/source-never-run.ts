import { textOf } from '../files/source-file';
import { labelOf } from '../fixes/members';
import { createSkill, isListable, listInSkill } from '../fixes/skills';
import type { Plugin } from '../plugin/model';
import { skillList } from '../plugin/skill';
import { skillsBySource } from '../plugin/usage';
import type { Rule } from './rule';
import { sourceMeantBy } from './skill-source';

export const sourceNeverRun: Rule = {
  id: 'source-never-run',
  bearsOn: 'used',
  summary: 'A context source runs only if a skill lists it in `contextSourceNames`.',
  *check(plugin, neighbourhood) {
    if (!plugin.isWhole) return;
    const skillsFor = skillsBySource(plugin, neighbourhood);
    let attempted: ReturnType<typeof attemptedNames> | undefined;
    const isMeant = (name: string): boolean => (attempted ??= attemptedNames(plugin))(name);
    for (const connector of plugin.connectors) {
      const idle = connector.sources.filter(
        ({ name }) => name !== undefined && Object.values(skillsFor(name)).flat().length === 0 && !isMeant(name),
      );
      for (const source of idle) {
        const name = source.name!;
        yield {
          severity: 'warning',
          at: source.nameAt,
          message: `Murph never runs ${labelOf(source)}, because no skill lists it in contextSourceNames. Neither knowledgeDomains nor optional: false makes it run: list it in a skill.`,
          fixes() {
            if (!isListable(name)) return [];
            const names = idle.map((each) => each.name!).filter(isListable);
            return [
              ...plugin.skills.slice(0, 3).map((skill) => listInSkill(skill, name)),
              createSkill(plugin, connector, names),
            ];
          },
        };
      }
    }
  },
};

/** Whether a skill tries to list the name, in a way that another rule already reports. */
function attemptedNames({ skills, connectors, unlisted }: Plugin): (name: string) => boolean {
  const sources = connectors.flatMap((connector) => connector.sources.flatMap(({ name }) => name ?? []));
  const listed = skills.flatMap((skill) => skillList(skill, 'contextSourceNames'));
  const misspelt = listed.filter((name) => !sources.includes(name)).map((name) => sourceMeantBy(name, sources));
  const headers = [
    ...skills.flatMap(({ header }) => (header ? textOf(header) : [])),
    ...unlisted.flatMap(({ capability, file }) => (capability === 'skills' ? file.text : [])),
  ];
  const words = new Set(
    headers.flatMap((text) => text.replace(/^(?:name|description)\s*:.*/gm, '').split(/[\s,'"[\]]+/)),
  );
  return (name) => misspelt.includes(name) || words.has(name);
}
