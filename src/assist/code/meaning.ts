import type { Syntax } from '../../evaluate';
import type { FileSystem } from '../../files/file-system';
import type { Plugin } from '../../plugin/model';
import { intendedPlugin, type Subject } from '../subject';
import { draftPlugin } from './drafts';
import { type Readable, readablesAt } from './reads';
import { type Slot, slotsAt } from './roles';
import { nameOf, type Site, siteAt } from './site';
import { scriptFormat } from './tolerant-parses';

/** What Murph makes of the text at a site. */
export type Meaning = { readonly slots: readonly Slot[] } | { readonly readables: ReadonlyMap<string, Readable> };

export function meaningOf(
  subject: Subject,
  files: FileSystem,
  plugin: Plugin,
  syntax: Syntax,
  site: Site,
): Meaning | undefined {
  const meaning = lookUp(plugin, site);
  const draft = meaning ? undefined : draftPlugin(subject, files, plugin, syntax, site);
  return draft ? lookUp(draft, site) : meaning;
}

function lookUp(plugin: Plugin, site: Site): Meaning | undefined {
  if (site.kind === 'read') {
    const readables = readablesAt(plugin, site);
    return readables && { readables };
  }
  const slots = slotsAt(plugin, site);
  return slots.length > 0 ? { slots } : undefined;
}

/** The word or string that is written at an offset, and what it means. */
export function wordAt(subject: Subject, offset: number): { site: Site; word: string; meaning?: Meaning } | undefined {
  const { files, file, parses } = subject;
  const plugin = intendedPlugin(subject);
  const known = plugin.parses.get(file.path);
  const syntax = known && 'program' in known ? known : parses.parse(file, scriptFormat(files, file.path));
  const site = siteAt(syntax, file.span(offset, offset));
  return site && { site, word: nameOf(site.nodes[0]!) ?? '', meaning: meaningOf(subject, files, plugin, syntax, site) };
}
