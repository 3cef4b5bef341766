import type { Report } from '../check/report';
import { Workspace } from '../check/workspace';
import { basename, dirname } from '../files/paths';
import { MANIFEST_FILE } from '../murph/layout';
import type { EditorFiles } from './editor-files';
import { Roots } from './roots';
import { Scheduler, takeSlice } from './scheduler';

/** `report` is missing when the plugin is gone, or when its check has crashed. */
export type Listener = (root: string, report: Report | undefined, hasCrashed: boolean) => void;

/** Keeps every plugin's report up to date, doing first what the author is waiting for. */
export class Plugins {
  readonly roots: Roots;
  readonly #workspace: Workspace;
  readonly #scheduler: Scheduler;
  readonly #listeners: Listener[] = [];
  /** Only the open plugins' reports are kept. */
  readonly #reports = new Map<string, Report>();
  readonly #due = new Set<string>();
  readonly #changedOnDisk = new Set<string>();
  #lastEdited: string | undefined;
  #poll: Iterator<string[]> | undefined;

  constructor(
    private readonly files: EditorFiles,
    readonly murphHome: string,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#workspace = new Workspace(files, { murphHome });
    this.#scheduler = new Scheduler(() => this.#step(), onError);
    this.roots = new Roots(files, murphHome, (root) => this.#markDue([root]));
  }

  onChecked(listener: Listener): void {
    this.#listeners.push(listener);
  }

  setFolders(folders: readonly string[]): void {
    this.roots.setFolders(folders);
    this.#scheduler.wake();
  }

  /** An open document's text has changed. */
  edited(path: string): void {
    this.files.disk.hold(() => {
      const affected = this.files.namesOf(path).flatMap((name) => this.#workspace.affectedBy(name));
      this.#markDue(affected);
      if (basename(path) === MANIFEST_FILE && !this.roots.open.has(dirname(path))) this.roots.consider(dirname(path));
      const owner = this.roots.ownerOf(path);
      // After a crash, nothing is known of which files the plugin reads.
      if (owner !== undefined && !this.#reports.has(owner)) this.#markDue([owner]);
      this.#lastEdited = owner ?? affected[0];
    });
  }

  changedOnDisk(path: string): void {
    this.#changedOnDisk.add(path);
    this.#scheduler.wake();
  }

  /** Compares what is held of the disk with the disk, when there is nothing else to do. */
  poll(): void {
    this.#poll ??= this.files.disk.poll();
    this.#scheduler.wake();
  }

  /** The current report of the plugin that owns a file, or else of one that imports it. */
  reportAt(path: string): Report | undefined {
    this.#takeInChanges();
    const owner = this.roots.ownerOf(path);
    const root = owner ?? this.#workspace.affectedBy(path)[0];
    if (root === undefined) return undefined;
    const report = (this.#due.has(root) ? undefined : this.#reports.get(root)) ?? this.#check(root);
    return owner !== undefined || report?.plugin.sources.has(path) ? report : undefined;
  }

  #step(): boolean {
    const hasMoreChanges = this.#takeInChanges();
    const awaited = [this.#lastEdited, ...this.roots.open].find((root) => root !== undefined && this.#due.has(root));
    // The rest wait until a branch switch is all taken in, so that each is checked once.
    if (awaited === undefined && (hasMoreChanges || this.roots.searchOn())) return true;
    const root = awaited ?? this.#due.values().next().value;
    if (root === undefined) return this.#pollOn();
    this.#check(root);
    return true;
  }

  #takeInChanges(): boolean {
    return takeSlice(this.#changedOnDisk.values(), (path) => {
      this.#changedOnDisk.delete(path);
      for (const name of this.files.namesOf(path)) {
        this.files.refresh(name);
        this.#markDue(this.#workspace.affectedBy(name));
      }
      this.roots.lookAround(path);
    });
  }

  #pollOn(): boolean {
    if (!this.#poll) return false;
    if (!takeSlice(this.#poll, (paths) => paths.forEach((path) => this.#changedOnDisk.add(path))))
      this.#poll = undefined;
    return true;
  }

  #check(root: string): Report | undefined {
    this.#reports.delete(root);
    let report: Report | undefined;
    let hasCrashed = false;
    const check = (): void => {
      if (this.roots.confirm(root)) report = this.#workspace.check(root, this.roots.open.has(root));
      else this.#workspace.forget(root);
    };
    try {
      if (this.roots.open.has(root) || root === this.#lastEdited) this.files.disk.hold(check);
      else check();
    } catch (error) {
      hasCrashed = true;
      this.onError(error);
    }
    this.#due.delete(root);
    if (report && this.roots.open.has(root)) this.#reports.set(root, report);
    for (const listener of this.#listeners) listener(root, report, hasCrashed);
    this.#markDue(this.#workspace.takeStale());
    return report;
  }

  #markDue(roots: readonly string[]): void {
    for (const root of roots) this.#due.add(root);
    if (roots.length > 0) this.#scheduler.wake();
  }
}
