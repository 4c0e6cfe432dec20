/** What a program needs in order to call compiled functions. It runs on Java 8. */
package dev.cpwl.runtime;
