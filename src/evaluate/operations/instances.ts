import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { featureFailure, hasFeature } from '../machine/node-features';
import { languageFeature } from '../node/record';
import { isValidRegExp, regExpFeature } from '../syntax/newer-syntax';
import type { Call } from '../values/callable';
import type { Obj } from '../values/object';
import { primitive, unknown, type Value } from '../values/value';
import { getProperty } from './properties';

/** An object with the prototype that `new` asks for. */
export function newInstance({ machine, newTarget, at }: Call, className = 'Object'): Obj {
  const proto = newTarget ? getProperty(machine, newTarget, 'prototype', at) : unknown();
  return machine.newObject(at, className, proto.kind === 'object' ? { proto } : undefined);
}

export function newRegExp(machine: Machine, source: string, flags: string, at: Span): Value {
  const newer = regExpFeature(source);
  if (newer && isValidRegExp(source, flags)) {
    const feature = languageFeature(newer);
    return hasFeature(machine, feature)
      ? unknown('object', at)
      : machine.fail(featureFailure(feature!, 'SyntaxError'), at);
  }
  const object = machine.newObject(at, 'RegExp');
  try {
    object.regExp = new RegExp(source, flags);
  } catch {
    return machine.fail({ message: 'The regular expression is not valid', errorName: 'SyntaxError' }, at);
  }
  for (const key of ['source', 'flags', 'global', 'lastIndex'] as const)
    object.state.props.set(key, { value: primitive(object.regExp[key]), hidden: true });
  return object;
}
