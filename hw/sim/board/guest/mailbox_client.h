/* How a program on the virtual board talks to the simulator. docs/virtual-board.md has the words.
 */
#ifndef SCABBARD_MAILBOX_CLIENT_H
#define SCABBARD_MAILBOX_CLIENT_H

#include "../mailbox.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __linux__
#include <fcntl.h>
#include <sys/mman.h>

static inline volatile uint32_t *mailbox_register(void)
{
    static volatile uint32_t *mailbox;
    if (!mailbox) {
        const int bus = open("/dev/mem", O_RDWR | O_SYNC);
        mailbox =
            mmap(NULL, MAILBOX_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, bus, MAILBOX_ADDRESS);
        if (bus < 0 || mailbox == MAP_FAILED) {
            perror("fabric: /dev/mem");
            exit(1);
        }
    }
    return mailbox;
}
#else
static inline volatile uint32_t *mailbox_register(void)
{
    return (volatile uint32_t *)MAILBOX_ADDRESS;
}
#endif

/* Adds words to the line that mailbox_send() will send. */
static inline void mailbox_add(const char *words)
{
    volatile uint32_t *mailbox = mailbox_register();
    for (; *words; words++)
        *mailbox = (uint8_t)*words;
    *mailbox = ' ';
}

/* Gives the reply, which lasts until the next call. Ends the program if the line is refused. After
 * its first use, this makes no system call. */
static inline const char *mailbox_send(void)
{
    static char reply[4096];
    volatile uint32_t *mailbox = mailbox_register();
    size_t len = 0;
    *mailbox = 0;
    while (len < sizeof reply - 1 && (reply[len] = (char)*mailbox))
        len++;
    if (reply[0] == MAILBOX_ERROR) {
        fprintf(stderr, "fabric: %s\n", reply + 1);
        exit(2);
    }
    return reply;
}

#endif
