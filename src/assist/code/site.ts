import { type Node, nodesAround, spanOf, type Syntax } from '../../evaluate';
import type { Span } from '../../files/source-file';

/** What the syntax alone tells of the word or string at the cursor. */
export interface Site {
  /** `key`: of an object or class, or assigned to. `read`: a member or a destructured key. `value`: of a property or in an array. */
  readonly kind: 'key' | 'read' | 'value';
  /** The identifier, or the string with its quotes. */
  readonly at: Span;
  readonly isString: boolean;
  /** It, and the nodes around it, innermost first. */
  readonly nodes: readonly Node[];
  /** The other keys of its object, class or pattern, or the other strings of its array. */
  readonly siblings: readonly string[];
}

export function siteAt({ file, program }: Syntax, cursor: Span): Site | undefined {
  const nodes = nodesAround(program, cursor);
  const [node, parent] = nodes;
  // A template with nothing in it to evaluate is a string like any other.
  if (node?.type === 'TemplateElement' && parent?.type === 'TemplateLiteral' && parent.quasis.length === 1)
    nodes.shift();
  // `{ key = fallback }` in a pattern.
  if (parent?.type === 'AssignmentPattern' && parent.left === node) nodes.splice(1, 1);
  const [word, holder, container] = nodes;
  if (!word || !holder) return undefined;
  const isString = word.type === 'TemplateLiteral' || (word.type === 'Literal' && typeof word.value === 'string');
  if (!isString && word.type !== 'Identifier') return undefined;
  const site = (kind: Site['kind'], siblings: string[] = []): Site => ({
    kind,
    at: spanOf(file, word),
    isString,
    nodes,
    siblings,
  });

  switch (holder.type) {
    case 'MemberExpression':
      if (holder.property !== word || Boolean(holder.computed) !== isString) return undefined;
      return site(container?.type === 'AssignmentExpression' && container.left === holder ? 'key' : 'read');
    case 'Property':
    case 'PropertyDefinition':
    case 'MethodDefinition':
      if (holder.key?.start !== word.start) return container?.type === 'ObjectPattern' ? undefined : site('value');
      if (holder.computed) return undefined;
      return site(container?.type === 'ObjectPattern' ? 'read' : 'key', keysOf(container, holder));
    case 'ArrayExpression':
      return site(
        'value',
        holder.elements.flatMap((element) => (element && element !== word && nameOf(element)) || []),
      );
    default:
      return isString ? site('value') : undefined;
  }
}

export function membersIn(container: Node | undefined): readonly Node[] {
  if (container?.type === 'ClassBody') return container.body;
  return container?.type === 'ObjectExpression' || container?.type === 'ObjectPattern' ? container.properties : [];
}

export function keysOf(container: Node | undefined, except?: Node): string[] {
  return membersIn(container).flatMap((member) => (member !== except && keyOf(member)) || []);
}

function keyOf(member: Node): string | undefined {
  return 'computed' in member && 'key' in member && member.key && !member.computed ? nameOf(member.key) : undefined;
}

export function nameOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}
