import { render } from "preact";
import { App, Notices } from "./App";
import { onKey } from "./board/keys";
import { loadFont } from "./board/paint";
import { loadMenu } from "./state/menu";
import { complain } from "./state/notice";
import { followAddress, openFiles } from "./state/opening";
import "./style/base.css";
import "./style/layout.css";
import "./style/stage.css";
import "./style/panel.css";

async function start(page: HTMLElement): Promise<void> {
  render(<Notices />, document.body.appendChild(document.createElement("aside")));
  try {
    await Promise.all([loadMenu(), loadFont()]);
  } catch (error) {
    page.replaceChildren();
    return complain(
      `Crowntick could not start. It needs a connection for its first load, and a browser from 2023 or later (${error})`,
    );
  }
  addEventListener("popstate", followAddress);
  await followAddress();
  page.replaceChildren();
  render(<App />, page);

  addEventListener("keydown", onKey);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  // Before the editor sees it, which would paste the file's text.
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    openFiles(event.dataTransfer.files);
  };
  addEventListener("drop", drop, { capture: true });
}

start(document.getElementById("page") ?? document.body);
