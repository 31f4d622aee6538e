// What both rigs share: an image in simavr, its buttons, lamps and EEPROM, and the wall clock.
// usage: RIG IMAGE.hex EEPROM_FILE SERIAL_FD HELD_MASK
// stdin: lines of "BUTTON DOWN MICROS" triples, timed from when the line is read. stdout: "lamps MASK".

#include <poll.h>
#include <simavr/avr_eeprom.h>
#include <simavr/avr_ioport.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_hex.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MHZ = 16, TICK = 100 * MHZ, RESET_LINE = 8 };

typedef struct { char port; int bit; } pin_t;
extern const pin_t BUTTONS[8], LAMPS[8];

static avr_t *avr;
static int serial_fd;
static unsigned down_mask;

static avr_cycle_count_t wall_cycles(void) {
  static double start;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  double micros = now.tv_sec * 1e6 + now.tv_nsec / 1e3;
  if (!start) start = micros;
  return (micros - start) * MHZ;
}

// The levels are declared external too, or simavr lets a pull-up overrule a closed button.
static void set_button(int button, int down) {
  down_mask = (down_mask & ~(1u << button)) | down << button;
  avr_ioport_external_t port = {BUTTONS[button].port};
  for (int each = 0; each < 8; each++) {
    if (BUTTONS[each].port != port.name) continue;
    port.mask |= 1 << BUTTONS[each].bit;
    port.value |= (~down_mask >> each & 1) << BUTTONS[each].bit;
  }
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port.name), &port);
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port.name), BUTTONS[button].bit), !down);
}

static void report_lamps(void) {
  static unsigned before;
  unsigned lamps = 0;
  for (int each = 0; each < 8; each++) {
    avr_ioport_state_t state;
    avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE(LAMPS[each].port), &state);
    lamps |= (state.port >> LAMPS[each].bit & 1) << each;
  }
  if (lamps != before) printf("lamps %u\n", before = lamps);
  fflush(stdout);
}

// What is to happen, in order of time.
typedef struct {
  void (*happen)(int value);
  struct { avr_cycle_count_t at; int value; } items[4096];
  unsigned head, tail;
} agenda_t;

static avr_cycle_count_t on_due(avr_t *_, avr_cycle_count_t when, void *param) {
  agenda_t *agenda = param;
  agenda->happen(agenda->items[agenda->tail++ % 4096].value);
  if (agenda->tail == agenda->head) return 0;
  avr_cycle_count_t next = agenda->items[agenda->tail % 4096].at;
  return next > when ? next : when + 1;
}

static void plan(agenda_t *agenda, avr_cycle_count_t at, int value) {
  if (agenda->head == agenda->tail) avr_cycle_timer_register(avr, at - avr->cycle, on_due, agenda);
  agenda->items[agenda->head % 4096].at = at;
  agenda->items[agenda->head++ % 4096].value = value;
}

static void make_contact(int value) { set_button(value >> 1, value & 1); }
static agenda_t contacts = {make_contact};

// Returns 0 once stdin has ended.
static int plan_contacts(avr_cycle_count_t now, void (*reset)(void)) {
  char line[65536];
  int length = read(0, line, sizeof line - 1), button, down, micros, used;
  if (length <= 0) return 0;
  line[length] = 0;
  for (char *at = line; sscanf(at, "%d %d %d%n", &button, &down, &micros, &used) == 3; at += used) {
    if (button == RESET_LINE) reset();
    else plan(&contacts, now + TICK + (avr_cycle_count_t)micros * MHZ, button << 1 | down);
  }
  return 1;
}

static void never_wait(avr_t *_, avr_cycle_count_t cycles) {}

static void power_on(const char *chip, char **argv) {
  ihex_chunk_p chunks;
  if (read_ihex_chunks(argv[1], &chunks) < 1) exit(1);
  avr = avr_make_mcu_by_name(chip);
  avr_init(avr);
  avr->frequency = MHZ * 1000000;
  avr->sleep = never_wait;
  avr_loadcode(avr, chunks->data, chunks->size, chunks->baseaddr);
  avr->pc = avr->reset_pc = chunks->baseaddr;
  avr->codeend = avr->flashend;

  uint8_t cells[1024];
  avr_eeprom_desc_t eeprom = {cells, 0, sizeof cells};
  FILE *file = fopen(argv[2], "rb");
  if (file && fread(cells, sizeof cells, 1, file)) avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &eeprom);

  serial_fd = atoi(argv[3]);
  for (int button = 0; button < 8; button++) set_button(button, atoi(argv[4]) >> button & 1);
}

// Returns the exit status.
static int power_off(char **argv) {
  uint8_t cells[1024];
  avr_eeprom_desc_t eeprom = {cells, 0, sizeof cells};
  avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &eeprom);
  return fwrite(eeprom.ee, sizeof cells, 1, fopen(argv[2], "wb")) != 1;
}
