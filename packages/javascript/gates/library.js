import "LIBRARY";
