// Swagger UI has its own dark colours, behind a class.

import { applyTheme } from "../frame/theme.js";

const follow = () => document.documentElement.classList.toggle("dark-mode", applyTheme());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
follow();
