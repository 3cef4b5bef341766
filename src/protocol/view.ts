import type { StatusEntry } from '../murph/status';
import type { Level, Topic } from './answers';
import type { TouchKind } from './touches';
import type { Verdict } from './verdict';

/** Client to server, a notification: names the one document whose plugin the editor shows. */
export const WATCH = 'murph/watch';

export interface WatchParams {
  readonly uri: string | null;
  /** Whether views should carry `detail`. The status bar does without. */
  readonly detail: boolean;
}

/** Server to client, a notification: sent in answer to `WATCH`, and after every re-check that may change the view. */
export const VIEW = 'murph/view';

export interface ViewParams {
  /** The watched document. */
  readonly uri: string;
  /** Null when no plugin owns the document. */
  readonly view: PluginView | null;
}

/**
 * Server to client, a request with a null result: a change of a file's form, which LSP edits cannot express.
 * The client keeps unsaved edits. Send it only to a client whose `initializationOptions` say `convertsFiles`.
 */
export const CONVERT = 'murph/convert';

export interface ConvertParams {
  readonly uri: string;
  readonly kind: 'drop-bom' | 'use-lf';
}

export interface InitializationOptions {
  readonly convertsFiles?: boolean;
  /** The client has the command `murph.run`, so lenses may offer it. */
  readonly runs?: boolean;
}

/** A checked plugin as plain JSON, with its secrets masked. */
export interface PluginView {
  /** In the core's form, as all paths here are: see `files/native-path.ts`. */
  readonly root: string;
  /** The manifest's name, else its id, else the folder's name. */
  readonly name: string;
  readonly loads: Verdict;
  readonly errors: number;
  readonly warnings: number;
  readonly answers: Readonly<Record<Topic, Answer>>;
  readonly detail?: PluginDetail;
}

export interface Place {
  readonly path: string;
  /** Zero-based, as in LSP. */
  readonly range: { readonly start: Point; readonly end: Point };
}

export interface Point {
  readonly line: number;
  readonly character: number;
}

export interface Ruling {
  readonly level: Level;
  /** `Yes`, `Partly`, `Unverified`. */
  readonly word: string;
  /** One sentence. */
  readonly text: string;
  /** For the status bar, where this has more to say than the verdict on loading: `unsafe`, `partly used`. */
  readonly label?: string;
}

export interface Answer extends Ruling {
  /** Worst first. A view without `detail` has only the first few. */
  readonly findings: readonly FindingView[];
}

export interface FindingView {
  readonly rule: string;
  /** `yes` for a note, which takes nothing from its answer. */
  readonly level: Level;
  readonly message: string;
  /** A comment or a setting keeps it out of the Problems view. */
  readonly isSilenced: boolean;
  /** Relative to the root. */
  readonly file: string;
  readonly at: Place;
}

export interface PluginDetail {
  /** The manifest or a module does not parse, so `connectors` and `cards` may lack what the author has written. */
  readonly syntaxBroken: boolean;
  readonly manifestAt: Place;
  readonly connectors: readonly ConnectorView[];
  /** What `/api/integrations/status` lists when nothing is connected. */
  readonly cards: readonly StatusEntry[];
  readonly touches: readonly TouchView[];
  /** Those that bear on no answer. */
  readonly otherFindings: readonly FindingView[];
}

/** A host, variable, file, command or package that a plugin uses, or something of that kind that cannot be told. */
export interface TouchView {
  readonly kind: TouchKind;
  /** `{NAME}` stands for the value of a variable, an input or the like. */
  readonly name: string;
  /** What is done with it: `read`, `write`, `gets ACME_API_KEY`. */
  readonly uses: readonly string[];
  /** The tools and context sources that reach it. */
  readonly handlers: readonly string[];
  /** `file` is relative to the plugin's root. */
  readonly places: readonly (Place & { readonly file: string })[];
}

/** A value of the author's as text, and where it is written. `text` is missing when it is known only at run time. */
export interface Written {
  readonly text?: string;
  readonly at: Place;
}

export interface ConnectorView {
  /** Tells connectors apart from one view to the next. */
  readonly key: string;
  readonly at: Place;
  /** Missing when Murph lists no card for it. */
  readonly card?: StatusEntry;
  readonly id?: Written;
  readonly name?: Written;
  readonly description?: Written;
  /** Missing when the connector has no credential block. */
  readonly credential?: readonly (Written & { readonly key: string })[];
  readonly tools: readonly MemberView[];
  readonly sources: readonly MemberView[];
}

/** A tool or a context source. */
export interface MemberView {
  readonly kind: 'tool' | 'source';
  readonly name: Written;
  readonly status: MemberStatus;
  /** Those that concern it, worst first. */
  readonly findings: readonly FindingView[];
  /** It is there only under a condition that does not hold on a host with no variables set. */
  readonly isRare: boolean;
  readonly description?: Written;
  readonly sideEffectClass?: Written;
  readonly inputs: readonly InputView[];
  readonly use: UseView;
  /** Its outside calls. Missing when it has no handler that could be followed. */
  readonly touches?: Readonly<Record<'reads' | 'writes' | 'unverified', readonly string[]>>;
}

export type MemberStatus = Pick<Ruling, 'level' | 'word'>;

/** Whether Murph will use a tool or source, and when. */
export interface UseView {
  readonly used: 'yes' | 'no' | 'unknown';
  readonly text: string;
  /** What it is asked for, and how often. */
  readonly query?: string;
  readonly frequency?: string;
  readonly modes?: string;
  readonly enablement?: string;
}

/** A property of a tool's `inputSchema`. */
export interface InputView {
  readonly name: string;
  readonly type?: string;
  readonly required: boolean;
  readonly description?: string;
  readonly at: Place;
}
