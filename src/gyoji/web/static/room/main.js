/** Connects to the table first, so that the server's answer comes while the rest of the page loads. */

import { Table } from "./table.js";

const screen = import("./screen.js");

export const table = new Table(
  async (update) => (await screen).changed(update),
  async (status, why) => (await screen).showStatus(status, why),
);
