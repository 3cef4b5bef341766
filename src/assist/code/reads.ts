import { type Fields, knownString, knownStrings, valueOf } from '../../evaluate';
import type { Span } from '../../files/source-file';
import { type ArgumentFacts, EXECUTE_CONTEXT, RETRIEVE_ARGUMENT } from '../../murph/arguments';
import type { Member, Plugin } from '../../plugin/model';
import { redactor } from '../../plugin/secrets';
import { factOf, paragraphs, plain } from '../help';
import { isAt, membersAround, objectsAt, objectsIn } from './roles';
import { NEVER_PASSED, PASSED_INPUTS } from './schema-keywords';
import type { Site } from './site';

/** A key that a handler can read from one of its arguments, or from something inside one. */
export interface Readable {
  readonly summary: string;
  readonly doc: string;
  readonly neverPassed?: boolean;
  /** For an input, its key in the schema. */
  readonly declaredAt?: Span;
}

const ARGUMENTS: Readonly<Record<string, ArgumentFacts>> = { context: EXECUTE_CONTEXT, request: RETRIEVE_ARGUMENT };

/** The keys of the object that is read at a site, or nothing if no handler's argument gets there. */
export function readablesAt(plugin: Plugin, site: Site): Map<string, Readable> | undefined {
  let inputs: Map<string, Readable> | undefined;
  for (const { member } of membersAround(plugin, site.at)) {
    const read = member.handler?.trace.reads.find(({ keyAt }) => isAt(keyAt, site));
    if (!read) continue;
    const [argument, ...steps] = read.path.slice(0, -1);
    if (argument !== 'input') return argumentKeys(factOf(ARGUMENTS, argument!), steps);
    // A helper that several tools share may be given the input of any of them.
    addInputs((inputs ??= new Map()), plugin, member, steps);
  }
  return inputs;
}

function isItem(step: string): boolean {
  return /^(?:\d+|\*)$/.test(step);
}

function argumentKeys(argument: ArgumentFacts | undefined, steps: readonly string[]): Map<string, Readable> {
  let facts = argument;
  let isList = false;
  for (const step of steps) {
    if (isList) [facts, isList] = [isItem(step) ? facts : undefined, false];
    else [facts, isList] = [factOf(facts, step)?.fields, factOf(facts, step)?.type === 'list'];
  }
  return new Map(
    Object.entries((!isList && facts) || {}).map(([key, { type, doc, optional, neverPassed }]) => [
      key,
      { doc, neverPassed, summary: neverPassed ? 'never passed' : optional ? `${type}, may be missing` : type },
    ]),
  );
}

function addInputs(inputs: Map<string, Readable>, plugin: Plugin, tool: Member, steps: readonly string[]): void {
  let schemas = objectsAt(tool.object, 'inputSchema');
  for (const step of steps) {
    schemas = schemas.flatMap((schema) =>
      isItem(step)
        ? objectsAt(schema, 'items')
        : objectsAt(schema, 'properties').flatMap((each) => objectsAt(each, step)),
    );
  }
  for (const schema of schemas) {
    const required = knownStrings(valueOf(schema, 'required')) ?? [];
    for (const [key, { value, keyAt }] of objectsAt(schema, 'properties').flatMap(({ fields }) => [...fields])) {
      if (inputs.has(key)) continue;
      const [property] = objectsIn(value);
      const passing = steps.length === 0 && (factOf(PASSED_INPUTS, key)?.doc ?? NEVER_PASSED);
      inputs.set(key, {
        summary: `${typeOf(property)}, ${required.includes(key) ? 'required' : 'optional'}`,
        doc: paragraphs(descriptionOf(plugin, property), passing),
        declaredAt: keyAt,
      });
    }
  }
}

function typeOf(schema: Fields | undefined): string {
  const type = valueOf(schema, 'type');
  const names = knownStrings(type) ?? [knownString(type) ?? ''];
  return names.filter((name) => /^[a-z]+$/.test(name)).join(' or ') || 'any type';
}

/** The author's description of something, as Markdown. */
export function descriptionOf(plugin: Plugin, object: Fields | undefined): string | undefined {
  const value = valueOf(object, 'description');
  const text = knownString(value);
  return text && plain(redactor(plugin.sources.values())(text));
}
