// All that the rest of the kit may use of the evaluator. The linter forbids deeper imports.
export { UNNAMED_LIBRARY } from './bundles/bundle';
export { isHookMethod } from './foreign/subclasses';
export type * from './hazards';
export * from './inspect';
export { WRAPPER_NAMES } from './modules/commonjs-module';
export { formatOf } from './modules/format';
export { findPackageFolder, packageNameOf, readPackage } from './modules/packages';
export { isGlobalName, NODE_VERSIONS } from './node/record';
export { describeVersions, versionsFor } from './node/versions';
export { failingOf } from './operations/failing-calls';
export { type Import, Program } from './program';
export * from './provenance';
export * from './snapshot';
export { SummaryMemory } from './summaries/memory';
export { boundNames, nameOf, unexported } from './syntax/declarations';
export { freeNamesOf } from './syntax/free-names';
export {
  type Format,
  type Node,
  ParseCache,
  type Parsed,
  type Syntax,
  childrenOf,
  descendantsOf,
  isFunction,
  isImportOrExport,
  nodesAround,
  ownNodesOf,
  parseFile,
  rootVariableOf,
  spanOf,
} from './syntax/parse';
export * from './trace';
export { undefinedNameFault } from './walk/variables';
