export { classifyCall, classifyCalls } from './call';
export type { Detail, Effect, Nature, RequestDetail } from './effect';
export { gravest, tellingWords } from './effect';
export { classifyFile } from './files';
export { coversRequest } from './http/address';
export { classifyHttp } from './http/request';
export { classifyGraphql } from './languages/graphql';
export { classifySql } from './languages/sql';
export { classifyCommand, classifyShell } from './process/command';
