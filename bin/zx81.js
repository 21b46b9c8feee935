#!/usr/bin/env node
import { main } from '../dist/lib/cli/main.js';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error) => process.exit(error.code === 'EPIPE' ? 0 : 1));
process.exitCode = await main(process.argv.slice(2));
