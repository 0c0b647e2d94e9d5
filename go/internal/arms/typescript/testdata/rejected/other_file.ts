/// <reference path="OTHER.ts" />
import { secret } from "OTHER";

const shown: 0 = secret;
