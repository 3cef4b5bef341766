import type { Node as JsonNode } from 'jsonc-parser';
import type { AssumedFile, Fault, Field, Fields, Import, Item, Parsed, Presence, Snapshot, Trace } from '../evaluate';
import type { FileSystem, ReadFailure } from '../files/file-system';
import type { JsonSyntaxError } from '../files/json';
import type { SourceFile, Span } from '../files/source-file';
import type { Capability } from '../murph/layout';
import type { BuiltFrom } from './built-from';

/** A plugin as Murph would see it, with the place of everything in it. Rules only look things up here. */
export interface Plugin extends LoadedPlugin {
  /** What goes wrong only on other Nodes than the one that the rest of this model is for. */
  readonly nodeDifferences: readonly NodeDifference[];
}

export interface NodeDifference {
  readonly fault: Fault;
  readonly isLoading: boolean;
  /** The Nodes on which it happens. */
  readonly versions: readonly string[];
}

/** A plugin as it is on one Node. */
export interface LoadedPlugin {
  readonly root: string;
  readonly files: FileSystem;
  readonly manifest: Manifest;
  /** One for each path in the manifest that leads to a file, in Murph's order. */
  readonly skills: readonly Skill[];
  readonly modules: readonly ListedModule[];
  readonly connectors: readonly Connector[];
  /** The manifest, the skills, every module of the author's that was reached, and their sources, by path. */
  readonly sources: ReadonlyMap<string, SourceFile>;
  /** The syntax of each module that was reached, by path. */
  readonly parses: ReadonlyMap<string, Parsed>;
  readonly imports: readonly Import[];
  readonly builtFrom: BuiltFrom;
  readonly unlisted: readonly Unlisted[];
  readonly ignores: readonly IgnoreComment[];
  /** Everything listed was read and evaluated to its end, so what is not in this model is not in the plugin. */
  readonly isWhole: boolean;
  /** The plugin on a host that has this file. It is evaluated again, each handler when it is asked about. */
  assuming(file: AssumedFile): LoadedPlugin;
}

/** A file that looks like a connector, a skill or a channel, but that Murph never loads. */
export interface Unlisted {
  readonly capability: Capability;
  readonly file: SourceFile;
}

/** `// murph-kit-ignore <rule>: <reason>`, or `// murph-kit-ignore <rule> (<operations>): <reason>` */
export interface IgnoreComment {
  readonly at: Span;
  readonly rule: string;
  /** The GraphQL fields, JSON-RPC methods or MCP tools that it is limited to. */
  readonly operations?: readonly string[];
  readonly reason: string;
  /** The zero-based line that it applies to: the next one that is not blank or a comment. */
  readonly line: number;
  /** In a source of generated code, where that line was at the build. Missing if it has changed since. */
  readonly builtLine?: number;
}

export interface Manifest {
  readonly file: SourceFile;
  readonly unreadable?: ReadFailure['problem'] | 'too-deep';
  /** Why `JSON.parse` refuses the text, not counting a byte order mark. */
  readonly syntaxErrors: readonly JsonSyntaxError[];
  /** Missing when the text is too broken to tell what was meant. */
  readonly tree?: JsonNode;
  readonly id?: string;
  readonly name?: string;
  readonly paths: readonly ListedPath[];
}

export interface ListedPath {
  readonly capability: Capability;
  readonly written: string;
  /** The JSON string, with its quotes. */
  readonly at: Span;
  /** Absolute. With wrong letter case or backslashes, the file that was meant. */
  readonly path: string;
  readonly problem?: PathProblem;
}

export type PathProblem =
  'escapes' | 'absolute' | 'misspelt' | 'missing' | 'folder' | 'repeated' | 'unreadable' | 'too-large';

export interface Skill {
  readonly listed: ListedPath;
  readonly file: SourceFile;
  /** Murph finds the closing fence. If not, the header is read as it was meant, so that other rules stay calm. */
  readonly loads: boolean;
  /** Missing when there is no header even by the most lenient reading. */
  readonly header?: Span;
  /** Every `key: value` line, in order. The last of two equal keys wins. */
  readonly lines: readonly SkillLine[];
  readonly name: string;
}

export interface SkillLine {
  readonly key: string;
  readonly keyAt: Span;
  /** The trimmed text after the colon. */
  readonly raw: string;
  readonly valueAt: Span;
  /** The value as Murph reads a list field. */
  readonly items: readonly { readonly text: string; readonly at: Span }[];
}

export interface ListedModule {
  readonly listed: ListedPath;
  readonly file: SourceFile;
  /** What happens while it is imported, in the helpers that no earlier module imported too. */
  readonly trace: Trace;
  /** Missing when the module does not parse. */
  readonly exports?: Fields;
  /** `default ?? integration`, or `default ?? channel`. */
  readonly exported?: Field;
  /** Calls of a channel's functions, which may write but must not crash. */
  readonly channelTraces: readonly Trace[];
}

export interface Connector {
  readonly module: ListedModule;
  readonly object: Fields;
  /** Not `always` when the module exports one of several objects. */
  readonly presence: Presence;
  /** Missing when it is not a known string. */
  readonly id?: string;
  readonly credential?: Fields;
  /** Everything in `tools` and `contextSources`, objects or not. */
  readonly entries: Readonly<Record<Member['kind'], readonly Entry[]>>;
  readonly tools: readonly Member[];
  readonly sources: readonly Member[];
  readonly isConfigured?: Handler;
}

/** One thing that may be in a connector's list. Its value is never a choice: each option is an entry of its own. */
export interface Entry extends Item {
  /** Entries with the same `choice` and a different `option` are never there together. */
  readonly alternative?: {
    readonly choice: Snapshot;
    readonly option: number;
    /** Whether any of the options is there. */
    readonly presence: Presence;
  };
}

/** A tool or a context source. */
export interface Member {
  readonly kind: 'tool' | 'source';
  readonly item: Entry;
  readonly object: Fields;
  /** Missing when it is not a known string. */
  readonly name?: string;
  /** The text that defines this one member: its object literal, or the call or table row that it was made from. */
  readonly at: Span;
  /** The text that gives its name, or else the start of `at`. */
  readonly nameAt: Span;
  /** Its `execute` or `retrieve`. */
  readonly handler?: Handler;
}

/**
 * A function called as Murph calls it. The symbolic arguments are named `input` and `context` for `execute`,
 * `request` for `retrieve`, and `workspaceId` for `isConfigured`; these names start the paths in the trace's reads.
 */
export interface Handler {
  readonly role: 'execute' | 'retrieve' | 'isConfigured';
  readonly field: Field;
  readonly trace: Trace;
  /** What it may return, awaited except for `isConfigured`. Missing when it always throws. */
  readonly result?: Snapshot;
}
