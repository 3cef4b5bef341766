import type { Snapshot } from '../../evaluate';
import type { Operation } from '../effect';
import type { Content } from './content';
import type { Endpoint } from './endpoint';

/** A request whose method and URL may have holes. */
export interface Request {
  readonly method: string;
  readonly url: string;
  readonly body?: Snapshot;
  readonly headers?: Snapshot;
  /** Query parameters that are given apart from the URL. */
  readonly query?: Snapshot;
  /** Text that a person gave, such as a tool's input. In the path it is a name, and so cannot show that a POST reads. */
  readonly chosen?: readonly string[];
}

/** A request, taken apart. */
export interface Parts extends Endpoint, Pick<Request, 'body' | 'query' | 'headers'> {
  /** After any override. It is missing if it is not known. */
  readonly method?: string;
  readonly chosen: readonly string[];
  /** Of the body and the query string. */
  readonly content: Content;
  /** The gravest of those that it carries. */
  readonly operation?: Operation;
}
