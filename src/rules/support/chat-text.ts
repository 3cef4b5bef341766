import { type Fields, fieldsOf, knownString, type Treatment, valueOf } from '../../evaluate';
import { CHAT_TEXT_PATHS } from '../../murph/chat-text';
import type { Member } from '../../plugin/model';
import { schemaOf } from '../../plugin/usage';

/** Something in a handler's argument that people in a chat, or the model, can choose. */
export interface ChatText {
  /** `input.query`, or `The chat message` */
  readonly label: string;
  /** The name of an input that is not the search query. */
  readonly input?: string;
  /** What was done to the whole text to get this part of it. */
  readonly first: readonly Treatment[];
}

const EACH: Treatment = { name: 'each', args: [] };
const isIndex = (key: string): boolean => /^\d+$/.test(key);

export function chatTextAt(member: Member, source: readonly string[]): ChatText | undefined {
  const [root, ...keys] = source;
  if (root === 'input') return inputAt(member, keys);
  const names = keys.filter((key) => !isIndex(key)).join('.');
  const isText = CHAT_TEXT_PATHS[member.kind === 'tool' ? 'execute' : 'retrieve'].includes(names);
  return isText ? { label: 'The chat message', first: isIndex(keys.at(-1)!) ? [EACH] : [] } : undefined;
}

function inputAt(member: Member, keys: readonly string[]): ChatText | undefined {
  const [name, ...inner] = keys;
  // Murph does not hold these two to the schema: the query is any text, and the limit a number.
  if (name === 'query' && inner.every(isIndex)) return { label: 'input.query', first: inner.length > 0 ? [EACH] : [] };
  if (name === undefined || name === 'limit' || keys.at(-1) === 'length') return undefined;
  const declared = fieldsOf(valueOf(schemaOf(member), 'properties'));
  if (declared && !declared.open && !declared.fields.has(name)) return undefined;
  const schema = keys.reduce<Fields | undefined>(
    (owner, key) =>
      fieldsOf(isIndex(key) ? valueOf(owner, 'items') : valueOf(fieldsOf(valueOf(owner, 'properties')), key)),
    schemaOf(member),
  );
  const input = keys.findLast((key) => !isIndex(key))!;
  return isFreeText(schema)
    ? { label: ['input', ...keys.filter((key) => !isIndex(key))].join('.'), input, first: [] }
    : undefined;
}

function isFreeText(schema: Fields | undefined): boolean {
  const type = knownString(valueOf(schema, 'type'));
  if (type === 'array') return isFreeText(fieldsOf(valueOf(schema, 'items')));
  return !/^(number|integer|boolean)$/.test(type ?? '') && !['enum', 'const'].some((key) => schema?.fields.has(key));
}
