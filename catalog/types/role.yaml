type: string
enum: [MAIN_USER, MASTER_USER, GROUP_USER, ADMIN, SUPERVISOR]
description: {ja: Mappy での役割。ADMIN と SUPERVISOR は管理者, en: Role in Mappy; ADMIN and SUPERVISOR are admins}
