
import lib.other;
