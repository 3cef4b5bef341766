export { channelModule } from './channel';
export { connectorModule } from './connector';
export { credentialBlock, credentialReader, envKeyFor, labelFor } from './credential';
export { jsString } from './literals';
export { idProblem, mainFile, nameFor, nextStep, scaffold } from './scaffold';
export { skillFile } from './skill';
