// The options of `zx81 run` that say how to read a listing.
import type { Notation } from '../../basic/notations.ts';
import { notationOption, portOption } from '../listing-files.ts';
import type { RunFeature } from './feature.ts';

export const listing: RunFeature<{ notation?: Notation; port?: boolean }> = {
  addOptions(command): void {
    command.addOption(notationOption()).addOption(portOption());
  },

  prepare({ notation, port }, { load }): void {
    Object.assign(load, { notation, port });
  },
};
