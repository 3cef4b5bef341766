// Calls built-ins on the checker's own Node. Only those of the table's `pure` rows get here, and only with bounded plain data.
import type { CallRecipe, Recipe } from '../../values/recipe';

export type TrialOutcome = { readonly result: unknown } | { readonly error: Error };

/** For a value of which nothing is known, one of each common type is tried. */
const ANY_VALUES: readonly (() => unknown)[] = [() => 'any text', () => 1, () => ({}), () => Buffer.alloc(8)];

export function runTrial(recipe: CallRecipe): TrialOutcome {
  let error: Error | undefined;
  for (const anyValue of ANY_VALUES) {
    let isUsed = false;
    try {
      return { result: make(recipe, () => ((isUsed = true), anyValue())) };
    } catch (thrown) {
      error ??= thrown as Error;
    }
    if (!isUsed) break;
  }
  return { error: error! };
}

export function isOnOwnNode(name: string): boolean {
  const [owner, key] = placeOf(name);
  return key in owner;
}

/** The object that holds a built-in, and its key there. */
function placeOf(name: string): [owner: object, key: string] {
  const [root = '', ...keys] = name.split('.');
  if (keys.length === 0) return [globalThis, root];
  const start: unknown = root.startsWith('node:')
    ? process.getBuiltinModule(root)
    : root === 'TypedArray'
      ? Object.getPrototypeOf(Uint8Array)
      : Reflect.get(globalThis, root);
  return [
    keys.slice(0, -1).reduce((owner: object, key) => Object(Reflect.get(owner, key)), Object(start)),
    keys.at(-1)!,
  ];
}

function make(recipe: Recipe, anyValue: () => unknown): unknown {
  const makeAll = (recipes: readonly Recipe[]): unknown[] => recipes.map((each) => make(each, anyValue));
  switch (recipe.kind) {
    case 'data':
      return recipe.value;
    case 'array':
      return makeAll(recipe.items);
    case 'object':
      return Object.fromEntries(recipe.entries.map(([key, value]) => [key, make(value, anyValue)]));
    case 'sample':
      return recipe.type === 'function' ? () => undefined : anyValue();
    case 'class':
      return Reflect.get(globalThis, recipe.name);
    case 'call': {
      const [owner, key] = placeOf(recipe.name);
      const self = recipe.self ? make(recipe.self, anyValue) : owner;
      const [callee, args] = [Reflect.get(owner, key, self) as ObjectConstructor, makeAll(recipe.args)];
      return recipe.isNew ? Reflect.construct(callee, args) : Reflect.apply(callee, self, args);
    }
  }
}
