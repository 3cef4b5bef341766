import { overlay } from '../files/memory';
import { basename } from '../files/paths';
import { contains, textOf } from '../files/source-file';
import { applyFixes } from '../fixes/apply';
import type { Change } from '../fixes/fix';
import { renameConnector, renameMember, skillsNamedAfter, stringsEqualTo } from '../fixes/rename';
import { BUILT_IN_NAMES, ID_RULE, isValidId, SPECIAL_IDS } from '../murph/names';
import { type Claim, claimsOf } from '../plugin/claims';
import { loadPlugin } from '../plugin/load';
import type { Plugin } from '../plugin/model';
import type { Neighbourhood } from '../plugin/neighbourhood';
import { runsOf } from '../plugin/traces';
import { listOf, quote } from '../text/words';
import { type Name, nameAt, NOUNS } from './names';
import { isGenerated } from '../fixes/generated';
import { intendedPlugin, kindOf, type Subject, syntaxErrorIn } from './subject';

export type Renaming = { readonly changes: readonly Change[]; readonly notice: string } | { readonly refusal: string };

/** The name that a rename at an offset would change. An identifier is left to the editor's own JavaScript rename. */
export function renamable(subject: Subject, offset: number): Name | undefined {
  const name = nameAt(intendedPlugin(subject), subject.file.span(offset, offset));
  if (!name || kindOf(subject) !== 'code') return name;
  const { file, start, end } = name.at;
  const isInString = /['"`]/.test(file.text[start - 1]! + file.text[end]!) || /\W/.test(textOf(name.at));
  return isInString ? name : undefined;
}

export function rename(
  subject: Subject,
  offset: number,
  wanted: string,
  neighbours: Neighbourhood,
): Renaming | undefined {
  const name = renamable(subject, offset);
  if (!name) return undefined;
  const text = wanted.trim();
  const plugin = subject.checked();
  const broken = syntaxErrorIn(plugin);
  if (broken)
    return { refusal: `Mend the syntax error in ${basename(broken.file.path)} first, so that no use is missed.` };
  if (text === name.text) return { changes: [], notice: '' };
  if (!isValidId(text)) return { refusal: `${quote(text)} cannot be the name. Use ${ID_RULE}.` };

  const claims = claimsOf(plugin);
  const renamed = claims.map((claim) => ({ ...claim, name: nameAfter(plugin, claim, name, text) }));
  const refusal = renamed
    .filter((claim, index) => claim.name !== claims[index]!.name)
    .map((claim) => clash(claim, renamed, neighbours))
    .find(Boolean);
  if (refusal) return { refusal };

  const { connector, member } = name;
  const changes = member ? renameMember(plugin, connector, member, text) : renameConnector(plugin, connector, text);
  if (changes?.some(isGenerated))
    return { refusal: `${quote(name.text)} stands in generated code. Change it in the sources, and build again.` };
  if (!changes || !comesOutAs(subject, plugin, changes, renamed)) {
    const hint = member ? 'Change only the part that is its own, or edit' : 'Edit';
    return { refusal: `${quote(name.text)} is put together from text that other code relies on. ${hint} it by hand.` };
  }
  return { changes, notice: noticeFor(name, text) + leftOver(plugin, name, changes) };
}

/** An id takes with it the names that it is the prefix of. */
function nameAfter(
  plugin: Plugin,
  claim: Claim,
  { connector, member, text: old }: Name,
  text: string,
): string | undefined {
  if (member) return claim.member === member && claim.name === old ? text : claim.name;
  const follows = claim.skill
    ? skillsNamedAfter(plugin, old).some(({ skill }) => skill === claim.skill)
    : claim.connector === connector && (claim.member ? claim.name?.startsWith(`${old}.`) : claim.name === old);
  return follows ? text + claim.name!.slice(old.length) : claim.name;
}

function clash(claim: Claim, all: readonly Claim[], neighbours: Neighbourhood): string | undefined {
  const [kind, name] = [claim.kind as Name['kind'] | 'skill', claim.name!];
  const noun = kind === 'skill' ? kind : NOUNS[kind];
  const taken = (holder: string): string => `${quote(name)} is taken: ${holder} has a ${noun} of that name.`;
  if (BUILT_IN_NAMES[kind].has(name)) return taken('Murph');
  if (kind === 'connector' && SPECIAL_IDS.has(name)) return `${quote(name)} is taken: Murph ${SPECIAL_IDS.get(name)}.`;
  if (all.some((other) => other !== claim && other.kind === kind && other.name === name)) return taken('this plugin');
  const [neighbour] = neighbours.holders(kind, name);
  return neighbour && taken(`the plugin in ${quote(basename(neighbour))}`);
}

/** Evaluates the edited plugin, since the text of a name may also be a key or part of another name. */
function comesOutAs(
  { files, root, parses }: Subject,
  before: Plugin,
  changes: readonly Change[],
  expected: readonly Claim[],
): boolean {
  const texts = applyFixes(files, [{ title: 'Rename', safe: false, changes }]);
  const after = loadPlugin(overlay(files, texts), root, parses);
  const names = (claims: readonly Claim[]): string => JSON.stringify(claims.map(({ name }) => name).sort());
  const faults = (plugin: Plugin): number => runsOf(plugin).flatMap(({ trace }) => trace.faults).length;
  return names(claimsOf(after)) === names(expected) && faults(after) <= faults(before);
}

function noticeFor({ kind, text: old }: Name, text: string): string {
  const consequence =
    kind === 'connector'
      ? `stored credentials by the connector's id, and enablement by the names of its tools and sources. Where ${quote(old)} is installed, connect ${quote(text)} anew. The manifest's id, the files and the variables keep their names.`
      : `enablement by a ${NOUNS[kind]}'s name. Where ${quote(old)} is installed, check that ${quote(text)} is enabled${kind === 'source' ? ', and update any skill outside this plugin that names it' : ''}.`;
  return `Murph keys ${consequence}`;
}

/** A string that equals the old name may mean it, or something else of that name. Only the author can tell. */
function leftOver(plugin: Plugin, { text }: Name, changes: readonly Change[]): string {
  const places = stringsEqualTo(plugin, text)
    .filter((at) => !changes.some((change) => change.kind === 'edit' && contains(at, change.at)))
    .map(({ file, start }) => `${basename(file.path)}:${file.positionAt(start).line + 1}`);
  const shown = places.length > 4 ? [...places.slice(0, 3), `${places.length - 3} more`] : places;
  return places.length > 0 ? ` The string ${quote(text)} was left as it is at ${listOf(shown, 'and')}.` : '';
}
