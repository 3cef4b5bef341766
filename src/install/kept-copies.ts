import fs from 'node:fs';
import path from 'node:path';
import { toNative } from '../files/native-path';
import { join, relative } from '../files/paths';
import { PLUGINS_FOLDER } from '../murph/layout';
import { info } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import { exists, KIT_FOLDER } from './staging';

/** Besides the oldest. Reloading on save makes one at each save while Murph is down. */
const MAX_RECENT = 4;

/** These sort by age. */
function timestamp(): string {
  return new Date().toISOString().replace(/[:.]/g, '-');
}

/** The native path at which to keep for good a folder that may hold someone's only copy of their work. */
export function placeForReplaced(home: string, folder: string): string {
  return path.join(toNative(home), KIT_FOLDER, 'replaced', `${path.basename(folder)}-${timestamp()}`);
}

/** The kit's own earlier copies of one plugin, which are kept until Murph is known to run a newer one. */
export class PreviousCopies {
  readonly #folder: string;

  constructor(
    private readonly home: string,
    installed: string,
  ) {
    this.#folder = toNative(join(home, KIT_FOLDER, 'previous', relative(join(home, PLUGINS_FOLDER), installed)));
  }

  /** The native path at which to keep one more. */
  nextPlace(): string {
    return path.join(this.#folder, timestamp());
  }

  /** Keeps the oldest, which is from before any install that Murph did not confirm, and the latest few. Gives them, oldest first. */
  prune(): string[] {
    const copies = exists(this.#folder) ? fs.readdirSync(this.#folder).sort() : [];
    for (const name of copies.splice(1, copies.length - 1 - MAX_RECENT)) remove(path.join(this.#folder, name));
    return copies.map((name) => path.join(this.#folder, name));
  }

  clear(): void {
    if (!exists(this.#folder)) return;
    remove(this.#folder);
    const home = toNative(this.home);
    for (let up = path.dirname(this.#folder); up !== home && fs.readdirSync(up).length === 0; up = path.dirname(up))
      fs.rmdirSync(up);
  }
}

function remove(folder: string): void {
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** `copies` are native paths, oldest first. */
export function wayBack(folder: string, copies: readonly string[]): Remark[] {
  if (copies.length === 0) return [];
  const oldest = copies.length > 1 ? ` The copy from before all unconfirmed installs is in ${copies[0]}.` : '';
  return [
    info(
      `To go back to the earlier copy, replace ${toNative(folder)} with ${copies.at(-1)}, and restart Murph.${oldest}`,
    ),
  ];
}
