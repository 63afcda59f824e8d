import { ensureDependencies } from './project/dependencies.mjs';

ensureDependencies();
