import { capabilityPath } from './capability-path';
import { channelContract } from './channel-contract';
import { channelContribution } from './channel-contribution';
import { connectorExport } from './connector-export';
import { connectorId } from './connector-id';
import { credentialMissing } from './credential-missing';
import { descriptorShape } from './descriptor-shape';
import { loadThrows } from './load-throws';
import { manifestCapabilities } from './manifest-capabilities';
import { manifestField } from './manifest-field';
import { manifestSyntax } from './manifest-syntax';
import { moduleSyntax } from './module-syntax';
import { nameTaken } from './name-taken';
import { providerContribution } from './provider-contribution';
import type { Rule } from './rule';
import { skillFrontmatter } from './skill-frontmatter';
import { toolNotReadOnly } from './tool-not-read-only';
import { undefinedName } from './undefined-name';
import { unresolvedImport } from './unresolved-import';
import { unverified } from './unverified';
import { ignoreComment } from './ignore-comment';
import { kitConfig } from './kit-config';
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
  // Shape
  descriptorShape,
  // The kit's own comments and settings
  ignoreComment,
  kitConfig,
];
