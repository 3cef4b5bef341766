import { join } from '../files/paths';
import { REPLACEABLE_SKILLS } from '../murph/names';
import type { Connector, Plugin, Skill } from '../plugin/model';
import { skillLine } from '../plugin/skill';
import { nameFor, skillFile } from '../templates';
import { quote } from '../text/words';
import { type Fix, insertAfter, replace, suggestion } from './fix';
import { listInManifest } from './json';
import { freeName, slugOf } from './rename';

/** A header's list has no way to quote these. */
export function isListable(name: string): boolean {
  return /^[^\s,'"[\]]+$/.test(name);
}

export function listInSkill(skill: Skill, source: string): Fix | undefined {
  const title = `List it in the skill ${quote(skill.name)}`;
  const line = skillLine(skill, 'contextSourceNames');
  if (!line)
    return (
      skill.header &&
      suggestion(
        title,
        insertAfter(
          skill.file.lineSpan(skill.file.positionAt(skill.header.end).line),
          `\ncontextSourceNames: [${source}]`,
        ),
      )
    );
  const last = line.items.at(-1);
  if (!last)
    return suggestion(
      title,
      replace(line.valueAt, `${skill.file.text[line.valueAt.start - 1] === ':' ? ' ' : ''}[${source}]`),
    );
  const mark = line.raw.startsWith('[') ? (/['"]/.exec(skill.file.text[last.at.end] ?? '')?.[0] ?? '') : '';
  return suggestion(
    title,
    insertAfter(skill.file.span(last.at.start, last.at.end + mark.length), `, ${mark}${source}${mark}`),
  );
}

export function createSkill(
  plugin: Plugin,
  { id = 'source' }: Connector,
  sourceNames: readonly string[],
): Fix | undefined {
  const { root, files, skills } = plugin;
  const folder = join(root, 'skills');
  const isTaken = (name: string): boolean =>
    REPLACEABLE_SKILLS.has(name) ||
    skills.some((skill) => skill.name === name) ||
    Boolean(files.list(folder)?.has(`${name}.md`));
  const name = freeName(slugOf(id) || 'source', isTaken, '-');
  const path = join(folder, `${name}.md`);
  const text = skillFile({ name, description: `Ground replies in ${nameFor(id)}.`, sourceNames });
  return suggestion(
    `Create the skill "skills/${name}.md"`,
    { kind: 'create', path, text },
    listInManifest(plugin, 'skills', [path]),
  );
}
