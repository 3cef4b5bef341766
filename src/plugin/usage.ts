import { type Fields, fieldsOf, isOpaque, knownString, knownStrings, valueOf } from '../evaluate';
import { basename, join } from '../files/paths';
import { SourceFile } from '../files/source-file';
import { HOME_SKILLS_FOLDER } from '../murph/layout';
import { type SearchObstacle, searchObstacle } from '../murph/selection';
import type { Member, Plugin } from './model';
import type { Neighbourhood } from './neighbourhood';
import { readHeader, skillList } from './skill';

export function schemaOf({ object }: Member): Fields | undefined {
  return fieldsOf(valueOf(object, 'inputSchema'));
}

export function propertiesOf(tool: Member): Fields | undefined {
  return fieldsOf(valueOf(schemaOf(tool), 'properties'));
}

/** Whether Murph's search calls a tool: `called`, or why not, or `unknown`. */
export function searchUse(tool: Member): SearchObstacle | 'called' | 'unknown' {
  const { object } = tool;
  const [schema, properties] = [schemaOf(tool), propertiesOf(tool)];
  const isUntold = (owner: Fields | undefined, key: string): boolean => {
    const value = valueOf(owner, key);
    return value ? isOpaque(value) : Boolean(owner?.open);
  };
  const eligible = valueOf(object, 'retrievalEligible');
  const required = valueOf(schema, 'required');
  const obstacle = searchObstacle({
    retrievalEligible: eligible?.kind === 'known' ? eligible.value : undefined,
    properties: [...(properties?.fields.keys() ?? [])],
    required: required?.kind === 'list' ? required.items.flatMap((item) => knownString(item.value) ?? []) : [],
  });
  if (obstacle?.kind === 'not-eligible') return isUntold(object, 'retrievalEligible') ? 'unknown' : obstacle;
  if (obstacle?.kind === 'no-query')
    return isUntold(object, 'inputSchema') || isUntold(schema, 'properties') || properties?.open ? 'unknown' : obstacle;
  return (
    obstacle ??
    (isUntold(schema, 'required') || (required?.kind === 'list' && !knownStrings(required)) ? 'unknown' : 'called')
  );
}

/** For each source name, the skills that list it: the plugin's own by name, and others by where they are. */
export function skillsBySource(
  { skills, files }: Plugin,
  { holders, home }: Neighbourhood,
): (source: string) => { own: string[]; elsewhere: string[] } {
  const folder = home && join(home, HOME_SKILLS_FOLDER);
  const inHome = (folder ? [...(files.list(folder)?.keys() ?? [])] : [])
    .filter((name) => name.endsWith('.md'))
    .map((name) => {
      const text = files.read(join(folder!, name));
      const header = readHeader(new SourceFile(name, typeof text === 'string' ? text : ''));
      return {
        name: `${HOME_SKILLS_FOLDER}/${name}`,
        sources: new Set(header.loads ? skillList(header, 'contextSourceNames') : []),
      };
    });
  const own = skills.map((skill) => ({ name: skill.name, sources: new Set(skillList(skill, 'contextSourceNames')) }));
  const listing = (candidates: typeof own, source: string): string[] =>
    candidates.filter(({ sources }) => sources.has(source)).map(({ name }) => name);
  return (source) => ({
    own: listing(own, source),
    elsewhere: [...holders('listed-source', source).map((root) => basename(root)), ...listing(inHome, source)],
  });
}
