import LIBRARY
