import { capabilityPath } from './capability-path';
import { cardHidden } from './card-hidden';
import { changesMurph } from './changes-murph';
import { channelContract } from './channel-contract';
import { channelContribution } from './channel-contribution';
import { connectorExport } from './connector-export';
import { connectorId } from './connector-id';
import { credentialMismatch } from './credential-mismatch';
import { credentialMissing } from './credential-missing';
import { descriptorShape } from './descriptor-shape';
import { envKeyMismatch } from './env-key-mismatch';
import { handlerArgument } from './handler-argument';
import { handlerResult } from './handler-result';
import { hardcodedSecret } from './hardcoded-secret';
import { ignoreComment } from './ignore-comment';
import { inputMismatch } from './input-mismatch';
import { inputSchema } from './input-schema';
import { installPath } from './install-path';
import { isConfigured } from './is-configured';
import { kitConfig } from './kit-config';
import { loadThrows } from './load-throws';
import { manifestCapabilities } from './manifest-capabilities';
import { manifestField } from './manifest-field';
import { manifestSyntax } from './manifest-syntax';
import { missingAwait } from './missing-await';
import { moduleSyntax } from './module-syntax';
import { namePrefix } from './name-prefix';
import { nameTaken } from './name-taken';
import { noTimeout } from './no-timeout';
import { nodeVersion } from './node-version';
import { outsidePlugin } from './outside-plugin';
import { pathCredential } from './path-credential';
import { pluginLocation } from './plugin-location';
import { providerContribution } from './provider-contribution';
import { retrievalInput } from './retrieval-input';
import type { Rule } from './rule';
import { runsDisconnected } from './runs-disconnected';
import { secretLeak } from './secret-leak';
import { skillField } from './skill-field';
import { skillFrontmatter } from './skill-frontmatter';
import { skillSource } from './skill-source';
import { sourceNeverRun } from './source-never-run';
import { staleBuild } from './stale-build';
import { stopsMurph } from './stops-murph';
import { storedCredentialUnread } from './stored-credential-unread';
import { toolNeverCalled } from './tool-never-called';
import { toolNotReadOnly } from './tool-not-read-only';
import { undefinedName } from './undefined-name';
import { unlistedModule } from './unlisted-module';
import { unresolvedImport } from './unresolved-import';
import { unsafeInput } from './unsafe-input';
import { unverified } from './unverified';
import { writeSideEffect } from './write-side-effect';

export const RULES: readonly Rule[] = [
  // Loading
  manifestSyntax,
  manifestField,
  manifestCapabilities,
  capabilityPath,
  moduleSyntax,
  unresolvedImport,
  undefinedName,
  loadThrows,
  nodeVersion,
  connectorExport,
  connectorId,
  credentialMissing,
  nameTaken,
  skillFrontmatter,
  channelContract,
  // Boundaries
  toolNotReadOnly,
  channelContribution,
  providerContribution,
  writeSideEffect,
  unverified,
  // Safe to host
  unsafeInput,
  secretLeak,
  stopsMurph,
  changesMurph,
  noTimeout,
  // Shape
  descriptorShape,
  namePrefix,
  inputSchema,
  inputMismatch,
  handlerArgument,
  handlerResult,
  missingAwait,
  skillField,
  // Never runs
  retrievalInput,
  toolNeverCalled,
  sourceNeverRun,
  skillSource,
  unlistedModule,
  cardHidden,
  pluginLocation,
  outsidePlugin,
  staleBuild,
  // Credentials
  credentialMismatch,
  envKeyMismatch,
  storedCredentialUnread,
  pathCredential,
  runsDisconnected,
  installPath,
  isConfigured,
  hardcodedSecret,
  // The kit's own comments and settings
  ignoreComment,
  kitConfig,
];
