// Runs in the headless browser, to make the picture of a chart that is saved.
import type { ChartPage } from '../../protocol/displays.ts';
import { chartPicture } from './picture.ts';

const page: ChartPage = {
  // English and Chinese write numbers alike.
  drawChart: async (json) => new Uint8Array(await (await chartPicture(JSON.parse(json), 'en', 'white')).arrayBuffer()),
};
Object.assign(window, page);
