import { toolOf } from '../run/harness';
import type { Files } from '../support/plugin';

export const ECHO = 'return { results: [input.query] };';
export const WORK_ITEM = "retrieval: { profile: 'work_item' },";

export function artifacts(...titles: unknown[]) {
  const each = (title: unknown, id: number) => ({ id: String(id), source: 'any', type: 'issue', title, text: 'Open.' });
  return `return ${JSON.stringify(titles.map(each))};`;
}

export function skill(name: string, header: string) {
  return `---\nname: ${name}\ndescription: Use it.\n${header}\n---\nCite it.\n`;
}

interface Parts {
  /** The bodies of `<id>.search` and `<id>.thread`. A skill lists the source. */
  tool?: string;
  source?: string;
  /** More properties of the tool, and of the connector. */
  toolExtra?: string;
  extra?: string;
  header?: string;
  envKey?: string;
}

/** A plugin's files, under its folder. Its id is the folder's name. */
export function pluginAt(folder: string, { tool, source, toolExtra, extra = '', header, envKey }: Parts): Files {
  const id = folder.split('/').at(-1)!;
  const skills = source === undefined && header === undefined ? [] : ['skill.md'];
  const capabilities = { integrations: ['connector.mjs'], skills };
  return {
    [`${folder}/plugin.json`]: JSON.stringify({ id, name: id, description: 'A sample.', capabilities }),
    ...(skills.length > 0 && { [`${folder}/skill.md`]: skill(id, header ?? `contextSourceNames: [${id}.thread]`) }),
    [`${folder}/connector.mjs`]: `export default {
  id: '${id}', name: '${id}', description: 'A sample.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: '${envKey ?? `${id.toUpperCase()}_KEY`}' },
  tools: [${tool === undefined ? '' : toolOf(tool, `${id}.search`, toolExtra)}],
  contextSources: [${source === undefined ? '' : `{ name: '${id}.thread', description: 'Thread.', async retrieve({ context }) { ${source} } }`}],
  ${extra}
};
`,
  };
}
