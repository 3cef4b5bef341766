import type { Snapshot } from '../evaluate';
import { type Hole, holesIn } from './holes';
import type { Place } from './places';

/** Something from a handler's argument that arrives at a place, safely or not. */
export interface Reach {
  readonly place: Place;
  readonly hole: Hole;
  /** The index of the call's argument that holds it, where that can be told. */
  readonly argument?: number;
  /** For SQL, the package that runs it. */
  readonly module?: string;
  /** For one of a program's arguments, its index among them, and the program. */
  readonly item?: number;
  readonly program?: string;
}

export function reaching(place: Place, value: Snapshot | undefined, argument?: number): Reach[] {
  return holesIn(value).map((hole) => ({ place, hole, argument }));
}
