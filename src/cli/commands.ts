import { bake } from './bake.js';
import { check } from './check.js';
import { fix } from './fix.js';
import type { Command } from './flags.js';
import { gaits } from './gaits.js';
import { render } from './render.js';
import { report } from './report.js';
import { serve } from './serve.js';

export const COMMANDS = new Map<string, Command>(
  Object.entries({ check, fix, bake, serve, report, render, gaits }),
);
